/* snapshot.c: a mover's part in an animator's snapshots. */
#include "base/error.h"
#include "body/mover/mover.h"

sinew_result sinew_mover_attach(sinew_mover *mover, sinew_animator *animator, sinew_error *error)
{
    SINEWI_NEED(mover, error);
    (void)animator;
    return SINEW_OK;
}
