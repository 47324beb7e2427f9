/* Built several times, with different code at the same offsets, to be loaded in turn at one address. */
int step(int value);

int step(int value)
{
    return value * FACTOR + 1;
}
