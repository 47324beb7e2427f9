/* The whole of the library that a 32-bit child preloads, since its loader complains if it finds none. */
typedef int RlNothing;
