/* The plugin that Oclgrind loads. It links nothing: Oclgrind's symbols and the replayer's are in the process already.
 */
#include "profile/opencl/replay/plugin.h"

#include <oclgrind/Context.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Plugin.h>

using namespace oclgrind;

namespace
{

void report(const Memory *memory, size_t address, size_t size, RlSimulatedAccess access)
{
    if (memory->getAddressSpace() == AddrSpacePrivate)
        return;
    access.host = memory->isAddressValid(address, size) ? static_cast<char *>(memory->getPointer(address)) : nullptr;
    access.size = size;
    access.is_local = memory->getAddressSpace() == AddrSpaceLocal;
    rl_on_access(&access);
}

struct Relay final : Plugin {
    using Plugin::Plugin;

    bool isThreadSafe() const override
    {
        return false;
    }

    void instructionExecuted(const WorkItem *, const llvm::Instruction *instruction, const TypedValue &result) override
    {
        const bool is_true = result.size == 1 && result.num > 0 && result.data[0] != 0;
        if (!rl_on_instruction(instruction, result.size, result.num, is_true))
            throw FatalError("stopped", __FILE__, __LINE__);
    }

    void memoryLoad(const Memory *memory, const WorkItem *, size_t address, size_t size) override
    {
        report(memory, address, size, {});
    }

    void memoryLoad(const Memory *memory, const WorkGroup *, size_t address, size_t size) override
    {
        report(memory, address, size, {.is_by_group = true});
    }

    void memoryStore(const Memory *memory, const WorkItem *, size_t address, size_t size, const uint8_t *) override
    {
        report(memory, address, size, {.is_store = true});
    }

    void memoryStore(const Memory *memory, const WorkGroup *, size_t address, size_t size, const uint8_t *) override
    {
        report(memory, address, size, {.is_store = true, .is_by_group = true});
    }

    void memoryAtomicLoad(const Memory *memory, const WorkItem *, AtomicOp, size_t address, size_t size) override
    {
        report(memory, address, size, {.is_atomic = true});
    }

    void memoryAtomicStore(const Memory *memory, const WorkItem *, AtomicOp, size_t address, size_t size) override
    {
        report(memory, address, size, {.is_store = true, .is_atomic = true});
    }

    void log(MessageType type, const char *message) override
    {
        if (type == ERROR)
            rl_on_error(message);
    }
};

} // namespace

extern "C" void initializePlugins(Context *context)
{
    static Relay relay(context);
    context->registerPlugin(&relay);
}
