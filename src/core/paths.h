/* Where the program's own files and the user's are. Each path that a function returns is the caller's to free. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *shipped; /* the catalogue, kinds and workloads */
    char *modules;
    char *program; /* the command */
    char *user;    /* the XDG data folder for roofline, which need not exist */
    bool in_build_tree;
    struct RlListings *listings; /* of the shipped folders, each read once */
} RlPaths;

/* The folders that belong to `program`, an absolute path in a build tree or one folder below an installed prefix. */
RlPaths rl_paths_beside(const char *program);
void rl_paths_clear(RlPaths *paths);

/* A shipped file or folder, such as "devices". */
char *rl_path_shipped(const RlPaths *paths, const char *relative);

/* A loadable module, given by its place in the build tree ("src/backend/cuda.so"); installed, all share one folder. */
char *rl_path_module(const RlPaths *paths, const char *built_at);

char *rl_path_user(const RlPaths *paths, const char *relative);

/* The file FOLDER/NAME.yaml among the user's files, else the shipped ones, in any letter case; or NULL. So a name
 * that a later release ships changes nothing for a user who has it. */
char *rl_path_find_yaml(const RlPaths *paths, const char *folder, const char *name);

/* Adds the names of the shipped and the user's YAML files in `folder`, as rl_file_add_yaml_names() does. */
void rl_path_add_yaml_names(const RlPaths *paths, const char *folder, GPtrArray *names);
