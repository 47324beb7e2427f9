/* A key has one of a fixed number of files, which bounds the folder. A file holds the code after a digest of the key
 * and the code, so that another key's code, or a damaged file, is a miss. */
#include "backend/cuda/cache.h"

#include <string.h>

enum {
    FILES = 4093, /* a prime */
    DIGEST_LENGTH = 64
};

/* NULL if the user has turned CUDA's caches off. */
static char *path_of(const char *key)
{
    if (g_strcmp0(g_getenv("CUDA_CACHE_DISABLE"), "1") == 0)
        return NULL;
    g_autofree char *name = g_strdup_printf("%u", g_str_hash(key) % FILES);
    return g_build_filename(g_get_user_cache_dir(), "roofline", "cuda", name, NULL);
}

static char *digest_of(const char *key, GBytes *code)
{
    return g_compute_hmac_for_data(G_CHECKSUM_SHA256, (const guchar *)key, strlen(key), g_bytes_get_data(code, NULL),
                                   g_bytes_get_size(code));
}

GBytes *rl_cuda_cache_load(const char *key)
{
    g_autofree char *path = path_of(key), *contents = NULL;
    gsize size = 0;
    if (!path || !g_file_get_contents(path, &contents, &size, NULL) || size <= DIGEST_LENGTH)
        return NULL;
    g_autoptr(GBytes) code = g_bytes_new(contents + DIGEST_LENGTH, size - DIGEST_LENGTH);
    g_autofree char *digest = digest_of(key, code);
    return memcmp(contents, digest, DIGEST_LENGTH) == 0 ? g_steal_pointer(&code) : NULL;
}

void rl_cuda_cache_store(const char *key, GBytes *code)
{
    g_autofree char *path = path_of(key);
    if (!path)
        return;
    g_autofree char *folder = g_path_get_dirname(path), *digest = digest_of(key, code);
    g_autoptr(GString) contents = g_string_new(digest);
    g_string_append_len(contents, g_bytes_get_data(code, NULL), (gssize)g_bytes_get_size(code));
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(path, contents->str, (gssize)contents->len, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}
