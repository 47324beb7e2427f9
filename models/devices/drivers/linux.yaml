# The generic host costs were measured on Linux, so it adds nothing to them.
name: Linux
