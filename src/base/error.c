#include "base/error.h"
#include "sinew/version.h"

#include <stdio.h>
#include <string.h>

/* No desc was ever shorter than its size field and one more. */
enum { LEAST_DESC_SIZE = 2 * sizeof(uint32_t) };

const char *sinew_result_name(sinew_result result)
{
    switch (result) {
    case SINEW_OK: return "ok";
    case SINEW_ERROR_ARGUMENT: return "invalid argument";
    case SINEW_ERROR_MEMORY: return "out of memory";
    case SINEW_ERROR_STALE: return "stale id";
    case SINEW_ERROR_NOT_FOUND: return "not found";
    case SINEW_ERROR_IO: return "input or output failed";
    case SINEW_ERROR_DATA: return "invalid data";
    case SINEW_ERROR_UNSUPPORTED: return "unsupported";
    case SINEW_ERROR_LIMIT: return "limit passed";
    default: return "unknown result";
    }
}

void sinewi_format_list(char *text, size_t size, const char *format, va_list arguments)
{
    const int length = vsnprintf(text, size, format, arguments);
    if (length < 0) {
        text[0] = '\0';
    } else if ((size_t)length >= size) {
        size_t end = size - 1;
        while (end > 0 && ((unsigned char)text[end - 1] & 0xc0) == 0x80) {
            end--;
        }
        if (end > 0 && (unsigned char)text[end - 1] >= 0xc0) {
            end--;
        }
        text[end] = '\0';
    }
}

void sinewi_format(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(text, size, format, arguments);
    va_end(arguments);
}

void sinewi_error_set(sinew_error *error, sinew_result code, const char *format, ...)
{
    if (error == NULL) {
        return;
    }
    error->code = code;
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void sinewi_error_prefix(sinew_error *error, const char *format, ...)
{
    if (error == NULL) {
        return;
    }
    /* A long place must not crowd out the cause. */
    char place[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(place, sizeof place, format, arguments);
    va_end(arguments);
    const sinew_error inner = *error;
    sinewi_format(error->message, sizeof error->message, "%s: %s", place, inner.message);
}

static uint32_t size_of_desc(const void *desc)
{
    uint32_t size;
    memcpy(&size, desc, sizeof size);
    return size;
}

/* Everything but the size. */
static void copy_fields(void *to, const void *from, size_t size)
{
    memcpy((char *)to + sizeof(uint32_t), (const char *)from + sizeof(uint32_t), size - sizeof(uint32_t));
}

void sinewi_desc_init(void *desc, size_t size, const void *defaults, size_t known_size)
{
    if (desc == NULL || size < LEAST_DESC_SIZE) {
        return;
    }
    memcpy(desc, defaults, size < known_size ? size : known_size);
    if (size > known_size) {
        memset((char *)desc + known_size, 0, size - known_size);
    }
    const uint32_t stamp = (uint32_t)size;
    memcpy(desc, &stamp, sizeof stamp);
}

sinew_result sinewi_desc_read(void *desc, size_t size, const void *given, const char *type, sinew_error *error)
{
    if (given == NULL) {
        return SINEW_OK;
    }
    const uint32_t given_size = size_of_desc(given);
    if (given_size < LEAST_DESC_SIZE || given_size > size || given_size % sizeof(uint32_t) != 0) {
        return SINEWI_REFUSE(error, "the %s did not come from %s_init(), or is from a newer sinew than %s", type, type,
                             sinew_version());
    }
    copy_fields(desc, given, given_size);
    return SINEW_OK;
}

sinew_result sinewi_desc_write(void *given, const void *desc, size_t size)
{
    if (given == NULL || size_of_desc(given) < LEAST_DESC_SIZE || size_of_desc(given) > size) {
        return SINEW_ERROR_ARGUMENT;
    }
    copy_fields(given, desc, size_of_desc(given));
    return SINEW_OK;
}
