#include "render/film/child.h"

#include <errno.h>
#include <stdio.h>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <string.h>
#include <windows.h>

enum { LONGEST_LINE = 8192, LONGEST_SEARCH_PATH = 32768 };

/* No Windows path holds a quotation mark, so quoting each word is enough. */
static bool join_words(const char *const *words, wchar_t *line)
{
    for (int at = 0; *words != NULL; words++) {
        const int room = LONGEST_LINE - at - 3;
        const int length = room > 0 && strchr(*words, '"') == NULL
                               ? MultiByteToWideChar(CP_UTF8, 0, *words, -1, line + at + 1, room)
                               : 0;
        if (length == 0) {
            return false;
        }
        line[at] = line[at + length] = L'"';
        at += length + 1;
        line[at++] = words[1] ? L' ' : L'\0';
    }
    return true;
}

/* Left to itself, Windows would look in the current folder first. */
static bool find_program(const char *name, wchar_t *path)
{
    wchar_t folders[LONGEST_SEARCH_PATH], wide[MAX_PATH];
    return GetEnvironmentVariableW(L"PATH", folders, LONGEST_SEARCH_PATH) - 1 < LONGEST_SEARCH_PATH - 1 &&
           MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, MAX_PATH) != 0 &&
           SearchPathW(folders, wide, L".exe", MAX_PATH, path, NULL) - 1 < MAX_PATH - 1;
}

static HANDLE open_temporary(SECURITY_ATTRIBUTES *inherited)
{
    wchar_t folder[MAX_PATH], path[MAX_PATH];
    if (GetTempPathW(MAX_PATH, folder) - 1 >= MAX_PATH - 1 || GetTempFileNameW(folder, L"snw", 0, path) == 0) {
        return NULL;
    }
    HANDLE file =
        CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, inherited, CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    return file == INVALID_HANDLE_VALUE ? NULL : file;
}

int sinewi_child_start(sinewi_child *child, const char *const *words)
{
    wchar_t program[MAX_PATH], line[LONGEST_LINE];
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    HANDLE input;
    if (!find_program(words[0], program)) {
        return ENOENT;
    }
    if (!join_words(words, line) || !CreatePipe(&start.hStdInput, &input, &inherited, 1 << 16)) {
        return EINVAL;
    }
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, 0);
    start.hStdError = start.hStdOutput = open_temporary(&inherited);
    PROCESS_INFORMATION made;
    const bool started = CreateProcessW(program, line, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &start, &made);
    CloseHandle(start.hStdInput);
    CloseHandle(started ? made.hThread : input);
    if (started) {
        *child = (sinewi_child){(intptr_t)made.hProcess, (intptr_t)input, start.hStdError};
    } else if (start.hStdError != NULL) {
        CloseHandle(start.hStdError);
    }
    return started ? 0 : ENOEXEC;
}

bool sinewi_child_send(const sinewi_child *child, const void *bytes, size_t size)
{
    DWORD sent;
    return WriteFile((HANDLE)child->input, bytes, (DWORD)size, &sent, NULL) && sent == size;
}

bool sinewi_child_finish(sinewi_child *child, bool at_once, char *complaint, size_t size)
{
    HANDLE process = (HANDLE)child->process;
    if (at_once) {
        TerminateProcess(process, 1);
    }
    CloseHandle((HANDLE)child->input);
    DWORD status = 1, length = 0;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    if (child->complaints != NULL) {
        SetFilePointer(child->complaints, 0, NULL, FILE_BEGIN);
        ReadFile(child->complaints, complaint, (DWORD)size - 1, &length, NULL);
        CloseHandle(child->complaints);
    }
    complaint[length] = '\0';
    *child = (sinewi_child){0};
    return status == 0;
}

#else
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static int spawn(const char *const *words, int input, FILE *complaints, pid_t *out_process)
{
    posix_spawn_file_actions_t actions;
    int code = posix_spawn_file_actions_init(&actions);
    if (code != 0) {
        return code;
    }
    code = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (code == 0 && complaints != NULL) {
        code = posix_spawn_file_actions_adddup2(&actions, fileno(complaints), STDERR_FILENO);
    }
    code = code ? code : posix_spawnp(out_process, words[0], &actions, NULL, (char *const *)words, environ);
    (void)posix_spawn_file_actions_destroy(&actions);
    return code;
}

/* Its input is a socket, which unlike a pipe can break without raising a signal in the host. */
int sinewi_child_start(sinewi_child *child, const char *const *words)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return EMFILE;
    }
    (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    (void)fcntl(ends[1], F_SETFD, FD_CLOEXEC);
#if defined(SO_NOSIGPIPE)
    (void)setsockopt(ends[0], SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
#endif
    FILE *complaints = tmpfile();
    pid_t process = 0;
    const int code = spawn(words, ends[1], complaints, &process);
    (void)close(ends[1]);
    if (code == 0) {
        *child = (sinewi_child){process, ends[0], complaints};
        return 0;
    }
    (void)close(ends[0]);
    if (complaints != NULL) {
        (void)fclose(complaints);
    }
    return code;
}

bool sinewi_child_send(const sinewi_child *child, const void *bytes, size_t size)
{
#if defined(SO_NOSIGPIPE)
    const int flags = 0;
#else
    const int flags = MSG_NOSIGNAL;
#endif
    for (size_t done = 0; done < size;) {
        const ssize_t sent = send((int)child->input, (const char *)bytes + done, size - done, flags);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

bool sinewi_child_finish(sinewi_child *child, bool at_once, char *complaint, size_t size)
{
    if (at_once) {
        (void)kill((pid_t)child->process, SIGKILL);
    }
    (void)shutdown((int)child->input, SHUT_WR);
    (void)close((int)child->input);
    int status = 0;
    while (waitpid((pid_t)child->process, &status, 0) < 0 && errno == EINTR) {
    }
    size_t length = 0;
    if (child->complaints != NULL) {
        length = fseek(child->complaints, 0, SEEK_SET) == 0 ? fread(complaint, 1, size - 1, child->complaints) : 0;
        (void)fclose(child->complaints);
    }
    complaint[length] = '\0';
    *child = (sinewi_child){0};
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}
#endif
