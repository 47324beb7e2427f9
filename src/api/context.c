#include "api/context.h"

#include "api/devices.h"
#include "backend/registry.h"
#include "core/inputs.h"
#include "device/catalogue.h"
#include "device/parameters.h"
#include "models/engine/steps/kinds.h"
#include "workload/kinds.h"

RlContext *rl_context_new(const char *program, RlObserver observer)
{
    RlContext *context = g_new(RlContext, 1);
    *context = (RlContext){
        .owner = context,
        .paths = rl_paths_beside(program),
        .observer = observer,
        .inputs = rl_inputs_new(),
        .catalogue = rl_catalogue_new(),
        .parameters = rl_parameters_new(),
        .kinds = rl_kinds_new(rl_built_in_kinds),
        .backends = rl_backends_new(),
        .find_attached = rl_devices_attached,
    };
    return context;
}

void rl_context_free(RlContext *context)
{
    rl_backends_free(context->backends);
    rl_kinds_free(context->kinds);
    rl_parameters_free(context->parameters);
    rl_catalogue_free(context->catalogue);
    rl_inputs_free(context->inputs);
    rl_paths_clear(&context->paths);
    g_free(context);
}
