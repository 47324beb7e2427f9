/* This folder adds to glibc 2.17's headers what later ones have and roofline uses. It needs no newer symbol. */
#pragma once

typedef unsigned long thrd_t;
typedef int (*thrd_start_t)(void *);
int thrd_create(thrd_t *id, thrd_start_t routine, void *argument);
