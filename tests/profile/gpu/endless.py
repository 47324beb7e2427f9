"""Launches small kernels as fast as PyTorch can, until it is killed."""

import torch

if __name__ == "__main__":
    values = torch.ones(1 << 20, device="cuda")
    while True:
        values.sin_().add_(1)
