#include "profile/opencl/replay/equalities.h"

#include "profile/opencl/replay/llvm.h"

#include <glib.h>
#include <string.h>

static GHashTable *tests; /* whether its sides were ever equal, by instruction */

void rl_equalities_forget(void)
{
    g_clear_pointer(&tests, g_hash_table_unref);
}

void rl_equalities_note(const void *instruction, bool is_true)
{
    const int predicate = LLVMGetInstructionOpcode(instruction) == LLVM_ICMP ? LLVMGetICmpPredicate(instruction) : 0;
    if (predicate != LLVM_INT_EQ && predicate != LLVM_INT_NE)
        return;
    if (!tests)
        tests = g_hash_table_new(NULL, NULL);
    if (!g_hash_table_lookup(tests, instruction))
        g_hash_table_insert(tests, (void *)instruction, GINT_TO_POINTER(is_true == (predicate == LLVM_INT_EQ)));
}

/* build.c defines the other work-item functions through this one. */
static bool gives_number(const void *instruction)
{
    size_t length;
    return LLVMGetInstructionOpcode(instruction) == LLVM_CALL &&
           strstr(LLVMGetValueName2(LLVMGetCalledValue(instruction), &length), "get_global_id");
}

bool rl_equalities_any_unmet(void)
{
    if (!tests)
        return false;
    g_autoptr(GPtrArray) to_visit = g_ptr_array_new();
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, tests);
    for (void *test, *was_met; g_hash_table_iter_next(&each, &test, &was_met);)
        if (!was_met)
            g_ptr_array_add(to_visit, test);
    while (to_visit->len > 0) {
        void *value = g_ptr_array_steal_index(to_visit, to_visit->len - 1);
        /* It is 0 for a constant or an argument. What a load gives is data, which is tried apart. */
        const int opcode = LLVMGetInstructionOpcode(value);
        if (opcode == 0 || opcode == LLVM_LOAD || !g_hash_table_add(visited, value))
            continue;
        if (gives_number(value))
            return true;
        for (int i = 0; i < LLVMGetNumOperands(value); i++)
            g_ptr_array_add(to_visit, (void *)LLVMGetOperand(value, i));
    }
    return false;
}
