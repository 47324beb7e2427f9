/* Where the program's own files and the user's are. Each result is the caller's to free. */
#pragma once

/* A shipped file or folder, such as "devices": under models/ beside a build, else under ../share/roofline. */
char *rl_path_shipped(const char *relative);

/* A loadable module, given by its place in the build tree ("src/backend/cuda.so"); installed, all share one folder. */
char *rl_path_module(const char *built_at);

/* A file or folder under the user's XDG data folder for roofline. It need not exist. */
char *rl_path_user(const char *relative);
