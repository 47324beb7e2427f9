"""PyTorch kernels whose work is known: matmuls in every precision, and sums of several sizes, also on two streams."""

import torch

ROUNDS = 30
SIDE = 4096


def multiply() -> None:
    """Square matmuls of 137.4 GFLOP each."""
    for kind, tf32 in ((torch.float32, False), (torch.float32, True), (torch.float64, False), (torch.float16, False),
                       (torch.bfloat16, False)):
        torch.backends.cuda.matmul.allow_tf32 = tf32
        matrix = torch.randn(SIDE, SIDE, device="cuda", dtype=kind)
        for _ in range(ROUNDS // 3):
            torch.mm(matrix, matrix)
    small, one = matrix.to(torch.float8_e4m3fn), torch.ones((), device="cuda")
    whole = matrix.to(torch.int8)
    for _ in range(ROUNDS):
        torch._scaled_mm(small, small.t(), one, one, out_dtype=torch.bfloat16)
        torch._int_mm(whole, whole.t())


def stream() -> None:
    """Sums that move 12 bytes an element, each on arrays that no cache has seen lately."""
    pool = torch.randn(3, 1 << 28, device="cuda")
    for elements in (6 << 20, 1 << 24, 1 << 26):
        for i in range(10 * ROUNDS):
            start = i % ((1 << 28) // elements) * elements
            a, b, c = pool[:, start:start + elements]
            torch.add(a, b, out=c)


def overlap() -> None:
    """A narrow fp16 matmul of 8.59 GFLOP, beside a sine that moves 134 MB."""
    a, b = torch.randn(512, 16384, device="cuda").half(), torch.randn(16384, 512, device="cuda").half()
    x, side = torch.randn(8, 1 << 24, device="cuda"), torch.cuda.Stream()
    torch.cuda.synchronize()
    for i in range(10 * ROUNDS):
        torch.mm(a, b)
        with torch.cuda.stream(side):
            torch.sin(x[i % 4], out=x[4 + i % 4])


if __name__ == "__main__":
    for part in (multiply, stream, overlap):
        part()
        torch.cuda.synchronize()
