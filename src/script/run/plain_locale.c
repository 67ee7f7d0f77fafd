#include "script/run/plain_locale.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#if defined(_WIN32)
sinewi_host_locale sinewi_enter_plain_locale(void)
{
    const int mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    const sinewi_host_locale earlier = {_strdup(setlocale(LC_ALL, NULL)), mode};
    if (earlier.handle != NULL) {
        (void)setlocale(LC_ALL, "C");
    }
    return earlier;
}

void sinewi_leave_plain_locale(const sinewi_host_locale *earlier)
{
    if (earlier->handle != NULL) {
        (void)setlocale(LC_ALL, earlier->handle);
    }
    free(earlier->handle);
    if (earlier->mode != -1) {
        (void)_configthreadlocale(earlier->mode);
    }
}
#else
#if defined(__APPLE__)
#include <xlocale.h>
#endif

sinewi_host_locale sinewi_enter_plain_locale(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    return (sinewi_host_locale){plain ? uselocale(plain) : NULL, 0};
}

void sinewi_leave_plain_locale(const sinewi_host_locale *earlier)
{
    if (earlier->handle != NULL) {
        freelocale(uselocale(earlier->handle));
    }
}
#endif
