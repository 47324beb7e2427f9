/* Where the program's own files and the user's are. Each result is the caller's to free. */
#pragma once

#include <glib.h>

/* A shipped file or folder, such as "devices": under models/ beside a build, else under ../share/roofline. */
char *rl_path_shipped(const char *relative);

/* A loadable module, given by its place in the build tree ("src/backend/cuda.so"); installed, all share one folder. */
char *rl_path_module(const char *built_at);

/* A file or folder under the user's XDG data folder for roofline. It need not exist. */
char *rl_path_user(const char *relative);

/* The file FOLDER/NAME.yaml among the shipped files, else the user's, in any letter case; or NULL. */
char *rl_path_find_yaml(const char *folder, const char *name);

/* Adds the names of the shipped and the user's YAML files in `folder`, as rl_file_add_yaml_names() does. */
void rl_path_add_yaml_names(const char *folder, GPtrArray *names);
