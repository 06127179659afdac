#include "cli/flag_names.h"

#include "cli/options/arguments.h"

#include <stdio.h>
#include <string.h>

/* If `text` starts with the option's name in the library and a backquote, their length. */
static size_t match(const cli_option *option, const char *text) {
    const char *name = option->in_library ? option->in_library : option->name;
    size_t length = 0;
    while (name[length] && text[length] == (name[length] == '-' ? '_' : name[length])) length++;
    return !name[length] && text[length] == '`' ? length + 1 : 0;
}

static const cli_option *find_option(const char *text) {
    for (const cli_command *const *command = cli_commands; *command; command++) {
        const cli_option_list options = cli_list_options(*command);
        for (size_t i = 0; i < options.count; i++)
            if (match(options.at[i].option, text)) return options.at[i].option;
    }
    return NULL;
}

void cli_name_flags(const char *message, char *out, size_t size) {
    *out = '\0';
    for (size_t used = 0; *message && used < size; message++) {
        const cli_option *option = *message == '`' ? find_option(message + 1) : NULL;
        used += (size_t)(option ? snprintf(out + used, size - used, "--%s", option->name)
                                : snprintf(out + used, size - used, "%c", *message));
        if (option) message += match(option, message + 1);
    }
}
