/* The whole of two libraries. A 32-bit child preloads one, since its loader complains if it finds none. The other
 * brings Zydis with it, under whatever name this build's has. */
typedef int RlNothing;
