/* transcript.c: a run as one JSON document, which is written as it goes. */
#include "print.h"
#include "running/runner.h"

static json_writer json;

void start_transcript(const char *script)
{
    json_open(&json, NULL, '{');
    json_text(&json, "script", script);
    json_open(&json, "reports", '[');
}

bool add_to_transcript(const char *kind, const char *text)
{
    if (json.depth == 0) {
        return false;
    }
    json_open(&json, NULL, '{');
    json_text(&json, "kind", kind);
    json_text(&json, "text", text);
    json_close(&json, '}');
    return true;
}

void end_transcript(exit_status status)
{
    json_close(&json, ']');
    json_flag(&json, "passed", status == EXIT_DONE);
    json_close(&json, '}');
}
