/* strangers.h: saying what a file is, when no reader knows it. */
#ifndef SINEWI_STRANGERS_H
#define SINEWI_STRANGERS_H

#include "formats/source.h"

/* Fails the load. */
void sinewi_refuse_stranger(sinewi_source *source);

#endif
