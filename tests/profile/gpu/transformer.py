"""A transformer's training loop, as a program to profile. Prints the loop's time and the last loss."""

import sys
import time

import torch


def train(steps: int, width: int = 512, layers: int = 4, batch: int = 32, length: int = 256) -> None:
    """Trains on random tokens in bf16."""
    torch.manual_seed(0)
    vocabulary = 8192
    layer = torch.nn.TransformerEncoderLayer(width, 8, 4 * width, batch_first=True)
    model = torch.nn.Sequential(
        torch.nn.Embedding(vocabulary, width),
        torch.nn.TransformerEncoder(layer, layers, enable_nested_tensor=False),
        torch.nn.Linear(width, vocabulary),
    ).cuda()
    optimizer = torch.optim.AdamW(model.parameters())
    tokens = torch.randint(vocabulary, (batch, length)).cuda()
    torch.cuda.synchronize()
    start = time.perf_counter()
    for step in range(steps):
        with torch.autocast("cuda", torch.bfloat16):
            loss = torch.nn.functional.cross_entropy(model(tokens).flatten(0, 1), tokens.flatten())
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if step == steps // 10:
            torch.cuda.synchronize()
            warm = time.perf_counter()
    value = loss.item()
    end = time.perf_counter()
    print(f"loop {end - start:.3f} s, of which the last nine tenths {end - warm:.3f} s; loss {value:.5f}", flush=True)


if __name__ == "__main__":
    train(*map(int, sys.argv[1:]))
