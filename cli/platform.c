#include "platform.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(_WIN32)
/* sinew.manifest makes UTF-8 the program's code page, so arguments and paths need no converting. */
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

#define write _write

static UINT console_code_page;

static void restore_console(void)
{
    SetConsoleOutputCP(console_code_page);
}

void prepare_output(void)
{
    /* The console is shared, and outlives the program. */
    console_code_page = GetConsoleOutputCP();
    if (console_code_page != 0 && atexit(restore_console) == 0) {
        SetConsoleOutputCP(CP_UTF8);
    }
}

bool errors_go_to_a_terminal(void)
{
    return _isatty(2);
}

bool output_goes_to_a_terminal(void)
{
    return _isatty(1);
}

double clock_seconds(void)
{
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}

bool find_file(const char *path, file_facts *facts)
{
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return false;
    }
    BY_HANDLE_FILE_INFORMATION info = {0};
    const bool found = GetFileInformationByHandle(file, &info);
    CloseHandle(file);
    *facts = (file_facts){.is_plain = !(info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY),
                          .size = (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
                          .disk = info.dwVolumeSerialNumber,
                          .number = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
                          .changed =
                              (uint64_t)info.ftLastWriteTime.dwHighDateTime << 32 | info.ftLastWriteTime.dwLowDateTime};
    return found;
}

void make_one_folder(const char *path)
{
    CreateDirectoryA(path, NULL);
}

#else
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#if defined(__APPLE__)
#define st_mtim st_mtimespec
#endif

void prepare_output(void)
{
    /* A closed pipe is an error to report by the exit status, not a signal to die of. */
    (void)signal(SIGPIPE, SIG_IGN);
    /* A file that passes its size limit then fails to be written, like one on a full disk. */
    (void)signal(SIGXFSZ, SIG_IGN);
    /* Escaping writes a character at a time, and each would be a system call. */
    (void)setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
}

bool errors_go_to_a_terminal(void)
{
    return isatty(STDERR_FILENO);
}

bool output_goes_to_a_terminal(void)
{
    return isatty(STDOUT_FILENO);
}

double clock_seconds(void)
{
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool find_file(const char *path, file_facts *facts)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    *facts = (file_facts){.is_plain = S_ISREG(status.st_mode),
                          .size = (uint64_t)status.st_size,
                          .disk = (uint64_t)status.st_dev,
                          .number = (uint64_t)status.st_ino,
                          .changed = (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec};
    return true;
}

void make_one_folder(const char *path)
{
    (void)mkdir(path, 0777);
}
#endif

/* Made beforehand, as a signal handler may not format. */
static char last_words[1024];
static unsigned last_words_size;

static void give_up(int number)
{
    (void)number;
    (void)!write(2, last_words, last_words_size);
    _Exit(1);
}

void guard_reading(const char *path)
{
    static const int numbers[] = {SIGABRT, SIGSEGV, SIGFPE, SIGILL};
    static void (*earlier[sizeof numbers / sizeof *numbers])(int);
    if (path != NULL) {
        (void)fflush(stdout);
        (void)snprintf(last_words, sizeof last_words,
                       "sinew: %.800s: reading it crashed, so it is probably damaged; export it again\n", path);
        last_words_size = (unsigned)strlen(last_words);
        for (char *letter = last_words; letter[1] != '\0'; letter++) {
            *letter = (char)((unsigned char)*letter < ' ' ? ' ' : *letter);
        }
    }
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        earlier[i] = signal(numbers[i], path != NULL ? give_up : earlier[i]);
    }
}

bool is_same_file(const char *a, const char *b)
{
    file_facts first, second;
    return a != NULL && find_file(a, &first) && find_file(b, &second) && first.disk == second.disk &&
           first.number == second.number && first.size == second.size;
}
