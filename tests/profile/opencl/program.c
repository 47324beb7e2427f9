/* An OpenCL program to be profiled: `program FOLDER SCENARIO [SIDE]`, with kernels.cl in FOLDER. It prints what it
 * computed, and all that it can see of the layer. The kernels' own times go to standard error. */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(call) g_assert_cmpint(call, ==, CL_SUCCESS)

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static size_t side = 128, count;
static float *host;
static cl_mem a, b, c;

static cl_mem new_buffer(const void *contents, size_t bytes, cl_mem_flags flags)
{
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR | flags, bytes, (void *)contents, NULL);
}

static cl_program from_source(const char *source)
{
    return clCreateProgramWithSource(context, 1, &source, NULL, NULL);
}

static void build_kernels(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "kernels.cl", NULL), *source = NULL;
    g_autofree char *options = g_strdup_printf("-I %s -cl-mad-enable -D N=%zu", folder, side);
    g_assert_true(g_file_get_contents(path, &source, NULL, NULL));
    program = from_source(source);
    CHECK(clBuildProgram(program, 0, NULL, options, NULL, NULL));
}

/* The handles are its first arguments, and end with NULL. */
static cl_kernel new_kernel(const char *name, const void *const *handles)
{
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    for (cl_uint i = 0; handles[i]; i++)
        CHECK(clSetKernelArg(kernel, i, sizeof handles[i], &handles[i]));
    return kernel;
}
#define KERNEL(name, ...) new_kernel(name, (const void *[]){__VA_ARGS__, NULL})

static cl_kernel new_triad(float scalar, int elements)
{
    cl_kernel kernel = KERNEL("triad", a, b, c);
    CHECK(clSetKernelArg(kernel, 3, sizeof scalar, &scalar));
    CHECK(clSetKernelArg(kernel, 4, sizeof elements, &elements));
    return kernel;
}

/* Launches it over a `height` of rows, with groups of `group` on each side or of the driver's choice. */
static void run(cl_kernel kernel, size_t width, size_t height, size_t group, int launches)
{
    char name[32];
    double seconds = 0;
    for (int i = 0; i < launches; i++) {
        cl_event event;
        cl_ulong start = 0, end = 0;
        CHECK(clEnqueueNDRangeKernel(queue, kernel, height > 1 ? 2 : 1, NULL, (size_t[]){width, height},
                                     group ? (size_t[]){group, group} : NULL, 0, NULL, &event));
        CHECK(clWaitForEvents(1, &event));
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
        seconds += (end - start) * 1e-9;
        clReleaseEvent(event);
    }
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    fprintf(stderr, "own time of %s: %.9f\n", name, seconds);
    clReleaseKernel(kernel);
}

static void run_regular(void)
{
    run(new_triad(3, (int)count - 100), count, 1, 128, 3);
    run(KERNEL("matmul", a, b, c), side, side, 0, 3);
    run(KERNEL("tiled", a, b, c), side, side, 8, 3);
    run(KERNEL("stencil", a, b), side, side, 16, 3);
    run(KERNEL("halves", c, b), count / 8, 1, 64, 1);
    run(KERNEL("triangle", a, b), 4 * side, 1, 64, 3);
    run(KERNEL("vectors", c), count / 4, 1, 64, 1);
}

static cl_mem new_image(void)
{
    const cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = side / 2, .image_height = side / 2};
    return clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_RGBA, CL_FLOAT}, &shape, host, NULL);
}

static void run_on_data(void)
{
    g_autofree int *lengths = g_new(int, count);
    for (size_t i = 0; i < count; i++)
        lengths[i] = (int)(i % 9);
    run(KERNEL("ragged", a, b, new_buffer(lengths, count * sizeof *lengths, 0)), count, 1, 64, 1);
    run(KERNEL("ragged", a, b, new_buffer(lengths, count * sizeof *lengths, CL_MEM_HOST_NO_ACCESS)), count / 2, 1, 64,
        1);
    run(KERNEL("pixels", a, new_image(), clCreateSampler(context, 0, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, NULL)),
        side / 2, side / 2, 8, 1);
    run(KERNEL("pivot", b), count, 1, 4, 1);
    cl_kernel drain = KERNEL("drain", a, new_buffer(&(int){0}, sizeof(int), 0));
    CHECK(clSetKernelArg(drain, 2, sizeof(int), &(int){1000}));
    run(drain, 16 * count, 1, 8, 1);
}

static void run_other_builds(void)
{
    cl_program header = from_source("float cube(float x);");
    cl_program units[] = {
        from_source("#include \"cube.h\"\nkernel void linked(global float *a) { size_t i = get_global_id(0);"
                    "a[i] = cube(a[i]) * 0.1 + ONE; }"),
        from_source("float cube(float x) { return x * x * x; }"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        CHECK(clCompileProgram(units[i], 0, NULL, "-DONE=1 -cl-single-precision-constant", 1, &header,
                               (const char *[]){"cube.h"}, NULL, NULL));
    program = clLinkProgram(context, 0, NULL, "", 2, units, NULL, NULL, NULL);
    run(KERNEL("linked", b), count, 1, 64, 1);

    program = from_source("kernel void prebuilt(global float *a) { a[get_global_id(0)] += 1; }");
    CHECK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    size_t size;
    CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    g_autofree unsigned char *binary = g_malloc(size);
    CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    program = clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char **)&binary, NULL, NULL);
    CHECK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    run(KERNEL("prebuilt", a), count, 1, 64, 1);
}

/* Each moves 4096 bytes: five up, five down, three within the device, and three fills. */
static void run_copies(void)
{
    const size_t bytes = 4096, zero[3] = {0}, rectangle[] = {64, 64, 1}, pixels[] = {16, 16, 1};
    cl_mem image = new_image();
    char *svm = clSVMAlloc(context, CL_MEM_READ_WRITE, bytes, 0);
    CHECK(clEnqueueWriteBuffer(queue, a, CL_FALSE, 0, bytes, host, 0, NULL, NULL));
    CHECK(clEnqueueWriteBufferRect(queue, b, CL_FALSE, zero, zero, rectangle, 0, 0, 0, 0, host, 0, NULL, NULL));
    CHECK(clEnqueueWriteImage(queue, image, CL_FALSE, zero, pixels, 0, 0, host, 0, NULL, NULL));
    CHECK(clEnqueueSVMMemcpy(queue, CL_FALSE, svm, host, bytes, 0, NULL, NULL));
    CHECK(clEnqueueCopyBuffer(queue, a, b, 0, bytes, bytes, 0, NULL, NULL));
    CHECK(clEnqueueCopyBufferRect(queue, b, a, zero, zero, rectangle, 0, 0, 0, 0, 0, NULL, NULL));
    CHECK(clEnqueueCopyImageToBuffer(queue, image, a, zero, pixels, bytes, 0, NULL, NULL));
    CHECK(clEnqueueFillBuffer(queue, a, &(float){7}, sizeof(float), 2 * bytes, bytes, 0, NULL, NULL));
    CHECK(clEnqueueFillImage(queue, image, (float[4]){1}, zero, pixels, 0, NULL, NULL));
    CHECK(clEnqueueSVMMemFill(queue, svm, &(float){7}, sizeof(float), bytes, 0, NULL, NULL));
    CHECK(clEnqueueReadBufferRect(queue, b, CL_FALSE, zero, zero, rectangle, 0, 0, 0, 0, host, 0, NULL, NULL));
    CHECK(clEnqueueReadImage(queue, image, CL_FALSE, zero, pixels, 0, 0, host, 0, NULL, NULL));
    CHECK(clEnqueueSVMMemcpy(queue, CL_FALSE, host, svm, bytes, 0, NULL, NULL));
    CHECK(clEnqueueReadBuffer(queue, b, CL_FALSE, 0, bytes, host, 0, NULL, NULL));
    float *mapped = clEnqueueMapBuffer(queue, a, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, NULL);
    mapped[0] = 5;
    CHECK(clEnqueueUnmapMemObject(queue, a, mapped, 0, NULL, NULL));
    cl_kernel kernel = new_triad(2, bytes / sizeof(float));
    CHECK(clSetKernelArgSVMPointer(kernel, 1, svm));
    run(kernel, bytes / sizeof(float), 1, 64, 1);
}

/* On a queue without profiling and out of order, behind an event that is set only after all are enqueued. */
static void *run_unordered(void *launches)
{
    const cl_queue_properties asked[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
    cl_command_queue own = clCreateCommandQueueWithProperties(context, device, asked, NULL);
    cl_event gate = clCreateUserEvent(context, NULL), last = gate;
    cl_mem sums = new_buffer(host, 64 * sizeof(float), 0);
    clRetainEvent(gate);
    for (int i = 0; i < *(int *)launches; i++) {
        cl_kernel kernel = new_triad((float)i, 64);
        CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &sums));
        CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &sums));
        cl_event before = last;
        CHECK(clEnqueueNDRangeKernel(own, kernel, 1, NULL, &(size_t){64}, NULL, 1, &before, &last));
        clReleaseEvent(before);
        clReleaseKernel(kernel);
    }
    CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
    float sum;
    CHECK(clEnqueueReadBuffer(own, sums, CL_TRUE, sizeof sum, sizeof sum, &sum, 1, &last, NULL));
    cl_ulong flags = 0, list[8] = {0}, time;
    size_t list_size = 0;
    clGetCommandQueueInfo(own, CL_QUEUE_PROPERTIES, sizeof flags, &flags, NULL);
    clGetCommandQueueInfo(own, CL_QUEUE_PROPERTIES_ARRAY, sizeof list, list, &list_size);
    return g_strdup_printf(
        "sum %g, flags %d, list of %zu with %d, profiling %d, bad launch %d", sum, (int)flags, list_size, (int)list[1],
        clGetEventProfilingInfo(last, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL),
        clEnqueueNDRangeKernel(own, new_triad(1, 1), 1, NULL, &(size_t){64}, &(size_t){1 << 20}, 0, NULL, NULL));
}

static void run_threads(void)
{
    int launches = 200;
    GThread *threads[2];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new(NULL, run_unordered, &launches);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) {
        g_autofree char *seen = g_thread_join(threads[i]);
        puts(seen);
    }
}

static void run_and_die(void)
{
    run(new_triad(2, 64), 64, 1, 64, 20);
    _Exit(0);
}

/* As a saved profile of the device has it. */
static int print_identity(void)
{
    char name[256] = "";
    cl_uint units = 0;
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
    clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    printf("opencl, %.80s, %u units, on %.64s,", g_strstrip(name), units, g_get_host_name());
    return 0;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {{"regular", run_regular}, {"data", run_on_data},    {"builds", run_other_builds},
                     {"copies", run_copies},   {"threads", run_threads}, {"dies", run_and_die}};
    cl_platform_id platform;
    if (argc < 3 || clGetPlatformIDs(1, &platform, NULL) ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL))
        return 77;
    if (strcmp(argv[2], "identity") == 0)
        return print_identity();
    side = argc > 3 ? strtoul(argv[3], NULL, 10) : side;
    count = side * side;
    host = g_new(float, count);
    for (size_t i = 0; i < count; i++)
        host[i] = (float)(i % 7 + 1);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, NULL);
    a = new_buffer(host, count * sizeof *host, 0);
    b = new_buffer(host, count * sizeof *host, 0);
    c = new_buffer(host, count * sizeof *host, 0);
    build_kernels(argv[1]);
    for (size_t i = 0; i < G_N_ELEMENTS(scenarios); i++)
        if (strcmp(argv[2], scenarios[i].name) == 0)
            scenarios[i].run();
    CHECK(clEnqueueReadBuffer(queue, a, CL_TRUE, 0, count * sizeof *host, host, 0, NULL, NULL));
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)host, count * sizeof *host);
    puts(sum);
    return 0;
}
