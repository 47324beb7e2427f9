"""A small transformer's training step in NVTX ranges. Prints the seconds of its loop, which the host limits.

With the argument `changed` it then prints those of the same loop as a CUDA graph.
"""

import sys
import time
from collections.abc import Callable

import torch
from torch.cuda import nvtx

STEPS = 100


def time_loop(step: Callable[[], None]) -> None:
    """Prints the seconds of the range "loop"."""
    torch.cuda.synchronize()
    start = time.perf_counter()
    with nvtx.range("loop"):
        for _ in range(STEPS):
            step()
    torch.cuda.synchronize()
    print(f"{time.perf_counter() - start:.4f}", flush=True)


def main() -> None:
    """Runs on a stream of its own, since a graph cannot be captured from the default one."""
    layer = torch.nn.TransformerEncoderLayer(512, 8, 2048, batch_first=True)
    model = torch.nn.TransformerEncoder(layer, 4, enable_nested_tensor=False).cuda().bfloat16()
    batch = torch.randn(8, 256, 512, device="cuda", dtype=torch.bfloat16)

    def step() -> None:
        with nvtx.range("forward"):
            loss = model(batch).square().mean()
        with nvtx.range("backward"):
            loss.backward()
        with nvtx.range("update"), torch.no_grad():
            for weight in model.parameters():
                weight.add_(weight.grad, alpha=-1e-4)
                weight.grad = None

    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        for _ in range(5):
            step()
        time_loop(step)
        if sys.argv[1:] == ["changed"]:
            graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(graph, stream=torch.cuda.current_stream()):
                step()
            graph.replay()
            time_loop(graph.replay)


if __name__ == "__main__":
    main()
