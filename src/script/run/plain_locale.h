/* plain_locale.h: Lua formats numbers, orders strings and classes letters by the C locale, and Luau never does. So
 * while a script runs, its thread, and no other, is in the "C" locale. */
#ifndef SINEWI_PLAIN_LOCALE_H
#define SINEWI_PLAIN_LOCALE_H

/* What the thread had before. */
typedef struct sinewi_host_locale {
    void *handle;
    int mode; /* Windows: whether it had a locale of its own. */
} sinewi_host_locale;

sinewi_host_locale sinewi_enter_plain_locale(void);
void sinewi_leave_plain_locale(const sinewi_host_locale *earlier);

#endif
