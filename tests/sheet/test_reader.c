#include "sheet/format.h"
#include "sheet/reader.h"
#include "support/harness.h"
#include "support/random.h"

#include <sys/socket.h>
#include <unistd.h>

/* A descriptor that hands out `bytes` in reads of `piece` bytes, as a slow pipe would. */
static int trickle(struct span bytes, size_t piece) {
    int ends[2];
    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0, ends), 0);
    for (size_t at = 0; at < bytes.length; at += piece)
        ck_assert_int_gt(
            write(ends[1], bytes.bytes + at, (size_t)wide_min(piece, bytes.length - at)), 0);
    close(ends[1]);
    return ends[0];
}

/* Each record as its line and its cells in brackets; then the line of an error. */
static const char *records_of(struct span bytes, size_t piece) {
    struct reader reader;
    struct record record;
    struct diagnostic diagnostic;
    struct text text = {0};
    int fd = trickle(bytes, piece);
    ck_assert(reader_open(&reader, fd, NULL, &diagnostic));
    reader_let_go(&reader);
    enum reading reading;
    while ((reading = reader_next(&reader, &record, &diagnostic)) == READ_RECORD) {
        text_add_whole(&text, record.line);
        for (int i = 0; i < record.count; i++)
            text_printf(&text, "[%s]", test_string(record.cells[i]));
    }
    if (reading == READ_FAILED)
        text_printf(&text, "error at %d", (int)diagnostic.line);
    reader_close(&reader);
    close(fd);
    const char *string = test_string(text_span(&text));
    text_free(&text);
    return string;
}

static const struct {
    const char *bytes, *records;
} cases[] = {
    {"a,b\r\n\r\nc\rd\n,", "1[a][b]3[c]4[d]5[][]"},
    {" a , \"b,\"\"c\" ,5\" nail\n", "1[ a ][b,\"c][5\" nail]"},
    {"\"a\r\nb\",c\r\nd\x1a", "1[a\r\nb][c]3[d]"},
    {"\"Big\" Bob,\"x\"y\"\nz\n", "1[\"Big\" Bob][\"x\"y\"]2[z]"},
    {"a\n\"b\nc\n", "1[a]error at 2"},
    {"a,\"b\nc,\"d\"\n", "error at 1"},
    {"\xef\xbb\xbf\"é\",가\n", "1[é][가]"},
    {"id\nA\xc7\xc3O,it\x92s\n", "1[id]2[AÇÃO][it’s]"},
    {"id\n\xc3\xbc\xb7\xc2\n", "1[id]2[체력]"},
    {"id\n\xd6l,\x81\n", "1[id]2[Öl][\xc2\x81]"},
};

START_TEST(records_do_not_depend_on_how_the_bytes_arrive) {
    for (size_t piece = 1; piece < 100; piece *= 3)
        ck_assert_str_eq(records_of(span_of(cases[_i].bytes), piece), cases[_i].records);
}
END_TEST

START_TEST(written_cells_read_back) {
    static const char alphabet[] = "a \t\",\n\r";
    struct random random = {2};
    for (int round = 0; round < 500; round++) {
        char cells[2][8] = {"", ""};
        for (int i = 0; i < 2; i++)
            for (int at = random_int(&random, 0, 6) - 1; at >= 0; at--)
                cells[i][at] = alphabet[random_int(&random, 0, sizeof alphabet - 2)];
        struct text row = {0};
        struct text wanted = {0};
        format_row(&row, &(struct style){.separator = ',', .count = 2},
                   (struct span[]){span_of(cells[0]), span_of(cells[1])});
        text_printf(&wanted, "1[%s][%s]", cells[0], cells[1]);
        ck_assert_str_eq(records_of(text_span(&row), 5), test_string(text_span(&wanted)));
        text_free(&row);
        text_free(&wanted);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, records_do_not_depend_on_how_the_bytes_arrive, 0,
                        sizeof cases / sizeof *cases);
    tcase_add_test(tests, written_cells_read_back);
}
