/* Unbeatable plays a game against Normal:  play POCKET [RULES]
   RULES is a query, such as "variant=six&men=4". The files are read as a phone's assets would be. */
#include <stdio.h>
#include <string.h>

#include "merels.h"

static int64_t read_asset(void *root, const char *path, uint64_t offset, uint8_t *buffer, uint32_t size) {
    char name[4096];
    snprintf(name, sizeof name, "%s/%s", (const char *)root, path);
    FILE *file = fopen(name, "rb");
    if (!file) return -1;
    int64_t count = fseek(file, (long)offset, SEEK_SET) ? -1 : (int64_t)fread(buffer, 1, size, file);
    fclose(file);
    return count;
}

/* Copies the text after `key` in `json` to `value`. An app would use its own JSON library. */
static int field(const char *json, const char *key, char value[32]) {
    const char *found = strstr(json, key);
    return found && sscanf(found + strlen(key), "%31[^\"]", value) == 1;
}

int main(int argc, char **argv) {
    if (argc < 2) return puts("usage: play POCKET [RULES]"), 2;
    Merels *merels = merels_open(NULL, read_asset, argv[1], NULL);
    char path[256], moves[8000] = "", body[8200], move[32], level[32], *answer;
    snprintf(path, sizeof path, "reply?%s", argc > 2 ? argv[2] : "");

    for (int ply = 0;; ply++) {
        snprintf(body, sizeof body, "{\"game\": {\"moves\": [%s]}, \"level\": \"%s\", \"nodes\": 2000}",
                 moves, ply % 2 ? "normal" : "unbeatable");
        if (merels_request(merels, path, body, &answer) != 200) break;
        if (!field(answer, "\"move\":\"", move) || !field(answer, "\"level\":\"", level)) break;
        merels_free(answer);
        printf("%s plays %s\n", level, move);
        sprintf(moves + strlen(moves), "%s\"%s\"", ply ? "," : "", move);
    }

    int is_over = strstr(answer, "\"game_over\"") != NULL;
    if (is_over) {
        merels_free(answer);
        snprintf(path, sizeof path, "game?%s", argc > 2 ? argv[2] : "");
        snprintf(body, sizeof body, "{\"moves\": [%s]}", moves);
        merels_request(merels, path, body, &answer);
        printf("%s wins\n", field(answer, "\"winner\":\"", level) ? level : "nobody");
    } else {
        fprintf(stderr, "%s\n", answer);
    }
    merels_free(answer);
    merels_close(merels);
    return !is_over;
}
