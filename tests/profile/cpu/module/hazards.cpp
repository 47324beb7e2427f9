// hazards NAME: does something that a translator could get wrong. It prints what it saw, and how many markers it ran.
#include "marker.h"

#include <atomic>
#include <cerrno>
#include <csetjmp>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <map>
#include <poll.h>
#include <spawn.h>
#include <stdexcept>
#include <string>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <thread>
#include <threads.h>
#include <ucontext.h>
#include <unistd.h>
#include <vector>

namespace
{

constexpr long BRIEF = 100'000, LONG = 40'000'000; // laps: tens of microseconds, and several ticks
std::atomic<long> markers;
char **arguments;

__attribute__((noinline)) void work(long laps)
{
    markers += laps;
    long value = 3;
    __asm__ volatile("1:\n" MARKER "imul %1, %1\ndec %0\njne 1b" : "+r"(laps), "+r"(value));
}

void check(bool holds, const char *what)
{
    printf("%s: %s\n", what, holds ? "yes" : "NO");
}

void handle(int signal, void (*handler)(int, siginfo_t *, void *), int flags = 0)
{
    struct sigaction action = {};
    action.sa_sigaction = handler;
    action.sa_flags = SA_SIGINFO | flags;
    sigaction(signal, &action, nullptr);
}

void every(int timer, long microseconds)
{
    const itimerval period = {{0, microseconds}, {0, microseconds}};
    setitimer(timer, &period, nullptr);
}

bool is_known_code(const void *address)
{
    Dl_info info;
    return dladdr(address, &info) != 0;
}

greg_t *registers_of(void *context)
{
    return static_cast<ucontext_t *>(context)->uc_mcontext.gregs;
}

void plain()
{
    work(LONG);
}

void threads()
{
    for (int round = 0; round < 20; round++) {
        std::vector<std::thread> team(6);
        for (std::thread &member : team)
            member = std::thread(work, LONG / 100);
        for (std::thread &member : team)
            member.join();
    }
    thrd_t standard;
    int result;
    thrd_create(
        &standard, [](void *) { return work(LONG), -7; }, nullptr);
    thrd_join(standard, &result);
    printf("result %d\n", result);
}

void crowd()
{
    static pthread_barrier_t all_started;
    std::vector<std::thread> team(2100);
    pthread_barrier_init(&all_started, nullptr, team.size());
    for (std::thread &member : team)
        member = std::thread(pthread_barrier_wait, &all_started);
    for (std::thread &member : team)
        member.join();
}

void cancellation()
{
    static std::atomic<int> unwound;
    struct Guard {
        ~Guard()
        {
            unwound++;
        }
    };
    for (int i = 0; i < 10; i++) {
        std::thread sleeper([] {
            const Guard guard;
            for (;;)
                pause();
        });
        work(LONG / 10);
        pthread_cancel(sleeper.native_handle());
        sleeper.join();
    }
    check(unwound == 10, "each thread was unwound");
}

__attribute__((noinline)) void throw_from(int depth)
{
    const std::string guard(40, 'x');
    if (depth == 0)
        throw std::runtime_error(guard);
    throw_from(depth - 1);
}

void exceptions()
{
    size_t caught = 0;
    for (int i = 0; i < 2000; i++)
        try {
            throw_from(i % 8);
        } catch (const std::exception &error) {
            caught += strlen(error.what());
            work(BRIEF / 10);
        }
    printf("caught %zu\n", caught);
}

void long_jumps()
{
    static jmp_buf place;
    static int jumps;
    if (setjmp(place) < 1000) {
        work(BRIEF / 10);
        longjmp(place, ++jumps);
    }
    printf("jumps %d\n", jumps);
}

// The fibre's stack has no room for a signal's frame.
void fibres()
{
    static ucontext_t outer, inner;
    static struct {
        char guard[8192], stack[1024];
    } memory;
    getcontext(&inner);
    inner.uc_stack = {memory.stack, 0, sizeof memory.stack};
    makecontext(
        &inner,
        [] {
            for (;; swapcontext(&inner, &outer))
                work(LONG / 100);
        },
        0);
    for (int i = 0; i < 100; i++)
        swapcontext(&outer, &inner);
    check(std::string(memory.guard, sizeof memory.guard) == std::string(sizeof memory.guard, 0), "the guard is whole");
}

// As a sampling profiler does.
void own_profiler()
{
    static std::atomic<int> samples, strange;
    void *frames[32];
    backtrace(frames, 1); // loads the unwinder
    const auto sample = [](int, siginfo_t *, void *context) {
        void *inner[32];
        const int depth = backtrace(inner, 32);
        samples++;
        strange += !is_known_code(reinterpret_cast<void *>(registers_of(context)[REG_RIP])) ||
                   !is_known_code(inner[depth - 1]) || depth < 5;
    };
    handle(SIGPROF, sample);
    every(ITIMER_PROF, 1000);
    work(4 * LONG);
    every(ITIMER_PROF, 0);
    struct sigaction old;
    sigaction(SIGPROF, nullptr, &old);
    check(old.sa_sigaction == sample, "the handler reads back");
    check(samples > 0 && strange == 0, "samples and their backtraces are in the program");
}

void traps()
{
    static greg_t seen;
    handle(SIGTRAP, [](int, siginfo_t *, void *context) { seen = registers_of(context)[REG_RIP]; });
    greg_t after;
    work(BRIEF);
    __asm__ volatile("int3\n1: lea 1b(%%rip), %0" : "=r"(after)::"memory");
    work(4 * LONG);
    check(seen == after, "the trap is where it should be");
}

// As a garbage collector does.
void write_barrier()
{
    static char *page = static_cast<char *>(mmap(nullptr, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    static volatile int faults;
    handle(SIGSEGV, [](int, siginfo_t *info, void *) {
        faults = faults + (info->si_addr == page + 5);
        mprotect(page, 4096, PROT_READ | PROT_WRITE);
    });
    for (int i = 0; i < 200; i++) {
        mprotect(page, 4096, PROT_READ);
        ++*static_cast<volatile char *>(page + 5);
        work(BRIEF);
    }
    printf("faults %d, value %d\n", faults, page[5]);
}

__attribute__((noinline)) int recurse(volatile char *outer)
{
    volatile char frame[200] = {*outer};
    return frame[0] ? 0 : recurse(frame) + frame[1];
}

void stack_overflow()
{
    static sigjmp_buf place;
    static char memory[16384];
    static int overflows;
    stack_t stack = {memory, 0, sizeof memory}, old;
    sigaltstack(&stack, &old);
    check(old.ss_flags == SS_DISABLE, "there was no stack for signals");
    handle(
        SIGSEGV, [](int, siginfo_t *, void *) { siglongjmp(place, 1); }, SA_ONSTACK);
    char zero = 0;
    if (!sigsetjmp(place, true) || ++overflows < 3)
        recurse(&zero);
    work(4 * LONG);
    printf("overflows %d\n", overflows);
}

void tiny_signal_stack()
{
    static char memory[2048];
    const stack_t stack = {memory, 0, sizeof memory};
    sigaltstack(&stack, nullptr);
    work(LONG);
}

void interruptions()
{
    static int ends[2];
    check(pipe(ends) == 0, "there is a pipe");
    int interrupted = 0, restarted = 0, slept = 0;
    const itimerval once = {{0, 0}, {0, 2000}};
    char byte;
    for (int i = 0; i < 30; i++) {
        work(LONG / 30);
        handle(SIGALRM, [](int, siginfo_t *, void *) {});
        every(ITIMER_REAL, 1000);
        interrupted += read(ends[0], &byte, 1) < 0 && errno == EINTR;
        every(ITIMER_REAL, 0);
        handle(
            SIGALRM, [](int, siginfo_t *, void *) { (void)!write(ends[1], "x", 1); }, SA_RESTART);
        setitimer(ITIMER_REAL, &once, nullptr);
        restarted += read(ends[0], &byte, 1) == 1;
        slept += poll(nullptr, 0, 1) == 0 && usleep(200) == 0;
    }
    printf("interrupted %d, restarted %d, slept %d\n", interrupted, restarted, slept);
}

// Without the C library, as Go does.
void raw_handler()
{
    static volatile bool is_known;
    struct KernelAction {
        void (*handler)(int, siginfo_t *, void *);
        uint64_t flags, restorer, mask;
    } action, old;
    const auto call = [](KernelAction *to, KernelAction *from) {
        long number = SYS_rt_sigaction;
        __asm__ volatile("mov $8, %%r10d\nsyscall"
                         : "+a"(number)
                         : "D"(SIGUSR1), "S"(to), "d"(from)
                         : "rcx", "r10", "r11", "memory");
    };
    handle(SIGUSR1, [](int, siginfo_t *, void *) {});
    call(nullptr, &action);
    action.handler = [](int, siginfo_t *, void *context) {
        is_known = is_known_code(reinterpret_cast<void *>(registers_of(context)[REG_RIP]));
    };
    call(&action, nullptr);
    call(nullptr, &old);
    raise(SIGUSR1);
    work(LONG);
    check(is_known && old.handler == action.handler, "the handler sees the program");
}

void blocked_signals()
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, nullptr);
    work(LONG);
    const timespec no_time = {};
    check(sigtimedwait(&all, nullptr, &no_time) < 0, "no signal is pending");
}

void print_status(pid_t child)
{
    int status;
    waitpid(child, &status, 0);
    printf("status %d\n", status);
}

void forks()
{
    work(LONG);
    std::thread other(work, LONG);
    const pid_t child = fork();
    if (child == 0) {
        work(8 * LONG);
        _exit(7);
    }
    markers += 8 * LONG;
    other.join();
    print_status(child);
}

void spawns()
{
    const char *const words[] = {"sh", "-c", "exit 5", nullptr};
    static volatile int shared;
    pid_t child = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (child == 0) {
        shared = 1; // NOLINT(clang-analyzer-unix.Vfork)
        execvp(words[0], const_cast<char **>(words));
        _exit(1);
    }
    print_status(child);
    posix_spawnp(&child, words[0], nullptr, nullptr, const_cast<char **>(words), environ);
    print_status(child);
    printf("shared %d, system %d\n", shared, system("exit 3"));
    work(4 * LONG);
}

void execs()
{
    work(LONG);
    printf("markers %ld\n", markers.load());
    fflush(stdout);
    execl(arguments[0], arguments[0], "plain", nullptr);
}

void closed_descriptors()
{
    work(6 * LONG);
    for (int descriptor = 3; descriptor < 1024; descriptor++)
        close(descriptor);
    printf("descriptor %d\n", open("/dev/null", O_RDONLY));
    work(LONG);
}

void libraries()
{
    int value = 0;
    for (int i = 0; i < 20; i++) {
        void *library = dlopen(i % 2 ? "$ORIGIN/times-3.so" : "$ORIGIN/times-5.so", RTLD_NOW);
        for (int j = 0; j < 10; j++)
            value = reinterpret_cast<int (*)(int)>(dlsym(library, "step"))(value) % 1000003;
        dlclose(library);
        work(LONG / 5);
    }
    printf("value %d\n", value);
}

using Function = int (*)();

Function write_function(void *page, int result)
{
    uint8_t code[] = {0xb8, 0, 0, 0, 0, 0xc3};
    memcpy(code + 1, &result, sizeof result);
    return reinterpret_cast<Function>(memcpy(page, code, sizeof code));
}

// One thread rewrites the code, and another, which waits in a loop, runs it.
void generated_code()
{
    void *page = mmap(nullptr, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    std::atomic<Function> function = nullptr;
    int sum = 0;
    std::thread runner([&] {
        for (int i = 0; i < 30; i++, function = nullptr) {
            while (!function)
                sched_yield();
            sum += function.load()();
        }
    });
    for (int i = 0; i < 30; i++) {
        mprotect(page, 4096, PROT_READ | PROT_WRITE);
        const Function written = write_function(page, i);
        mprotect(page, 4096, PROT_READ | PROT_EXEC);
        work(LONG / 30);
        for (function = written; function;)
            sched_yield();
    }
    runner.join();
    printf("sum %d\n", sum);
}

void writable_code()
{
    void *page = mmap(nullptr, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int sum = 0;
    for (int i = 0; i < 100; i++) {
        sum += write_function(page, i)();
        work(LONG / 50);
    }
    printf("sum %d\n", sum);
}

// The filter ends the process at the system calls that the module uses most.
void sandbox()
{
    sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_rt_tgsigqueueinfo, 3, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_gettid, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_sendto, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
    };
    const sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    handle(SIGALRM, [](int, siginfo_t *, void *) {});
    work(LONG);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
    every(ITIMER_REAL, 1000);
    work(LONG);
    every(ITIMER_REAL, 0);
}

void gpu()
{
    work(BRIEF);
    if (void *announce = dlsym(RTLD_DEFAULT, "roofline_profile_gpu_used"))
        reinterpret_cast<void (*)()>(announce)();
    std::thread(work, LONG).join();
    work(LONG);
}

// As an import of PyTorch does.
void load_gpu_library()
{
    reinterpret_cast<int (*)(int)>(dlsym(dlopen("$ORIGIN/libcudart-7.so", RTLD_NOW), "step"))(1);
}

// The script makes its data, in a tenth of a second of CPU time.
void gpu_library_briefly()
{
    load_gpu_library();
    for (const clock_t end = clock() + CLOCKS_PER_SEC / 10; clock() < end;)
        for (volatile double value = 0; value < BRIEF;)
            value = value + 1;
    work(BRIEF);
}

// The script computes on the CPU after all.
void gpu_library()
{
    load_gpu_library();
    work(LONG);
    for (volatile double value = 0; value < LONG;)
        value = value + 1;
    work(LONG);
}

// Its body is longer than a trace, and of a prime number of instructions.
void long_loop()
{
    long laps = LONG / 30;
    markers += laps;
    __asm__ volatile("1:\n" MARKER ".rept 698\nadd %%r8, %%r9\n.endr\ndec %0\njne 1b" : "+r"(laps)::"r9");
}

// The program takes nearly all the memory that it may.
void limited_memory()
{
    check(mmap(nullptr, 90 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED, "it fits");
}

void under_limit(int resource)
{
    const rlimit limit = {128 << 20, 128 << 20};
    setrlimit(resource, &limit);
    execl(arguments[0], arguments[0], "limited_memory", nullptr);
}

void limited_data()
{
    under_limit(RLIMIT_DATA);
}

void limited_addresses()
{
    under_limit(RLIMIT_AS);
}

void repeats()
{
    static char memory[1 << 20];
    for (int i = 0; i < 3000; i++) {
        char *to = memory;
        size_t count = 777'000;
        __asm__ volatile("rep stosb" : "+D"(to), "+c"(count) : "a"(i) : "memory");
    }
}

__attribute__((target("avx512f"))) void masks()
{
    for (int i = 0; i < 1'000'000; i++)
        __asm__ volatile("kmovw %0, %%k1\nvaddpd %%zmm0, %%zmm0, %%zmm1%{%%k1%}" ::"r"(0xff15) : "xmm1", "k1");
}

} // namespace

int main(int argc, char **argv)
{
#define CASE(name)  \
    {               \
#name, name \
    }
    const std::map<std::string, void (*)()> cases = {
        CASE(plain),
        CASE(threads),
        CASE(cancellation),
        CASE(exceptions),
        CASE(long_jumps),
        CASE(fibres),
        CASE(own_profiler),
        CASE(traps),
        CASE(write_barrier),
        CASE(stack_overflow),
        CASE(interruptions),
        CASE(tiny_signal_stack),
        CASE(raw_handler),
        CASE(forks),
        CASE(spawns),
        CASE(blocked_signals),
        CASE(execs),
        CASE(libraries),
        CASE(generated_code),
        CASE(closed_descriptors),
        CASE(writable_code),
        CASE(sandbox),
        CASE(gpu),
        CASE(repeats),
        CASE(masks),
        CASE(crowd),
        CASE(long_loop),
        CASE(limited_memory),
        CASE(limited_data),
        CASE(limited_addresses),
        CASE(gpu_library),
        CASE(gpu_library_briefly),
    };
    if (argc != 2)
        return 2;
    arguments = argv;
    cases.at(argv[1])();
    printf("markers %ld\n", markers.load());
    return 0;
}
