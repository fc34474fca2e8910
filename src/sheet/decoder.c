#include "sheet/decoder.h"

#include "base/words.h"
#include "sheet/encoding.h"

#include <errno.h>
#include <unistd.h>
#include <utf8proc.h>

enum {
    READ_SIZE = 65536,
    START_MIN = 8,
    START_MAX = 512,
    SAMPLE_HIGH_BYTES = 256, /* the sample for a guess ends after this many non-ASCII bytes */
    SAMPLE_MAX = 262144,
    CHARACTER_MAX = 4,
};

bool decoder_read_raw(struct decoder *decoder, struct diagnostic *diagnostic) {
    if (!text_reserve(&decoder->raw, READ_SIZE))
        return fail_for_memory(diagnostic);
    ssize_t got;
    do
        got = read(decoder->fd, decoder->raw.bytes + decoder->raw.length, READ_SIZE);
    while (got < 0 && errno == EINTR);
    if (got < 0)
        return fail(diagnostic, "cannot read: %s", strerror(errno));
    decoder->raw.length += (size_t)got;
    decoder->drained = got == 0;
    return true;
}

/* Reads until `raw` has a byte at `offset`, or the file ends. */
static bool read_to(struct decoder *decoder, size_t offset, struct diagnostic *diagnostic) {
    while (offset >= decoder->raw.length && !decoder->drained)
        if (!decoder_read_raw(decoder, diagnostic))
            return false;
    return true;
}

static bool open_converter(const char *encoding, iconv_t *converter,
                           struct diagnostic *diagnostic) {
    *converter = iconv_open("UTF-8", encoding);
    return (intptr_t)*converter != -1 ||
           fail(diagnostic, "cannot convert from %s; give --encoding a name such as CP1250 or BIG5",
                quote(span_of(encoding)).text);
}

/* After a failure the encoding is still open, so that the next read fails in the same way. */
static bool use_encoding(struct decoder *decoder, const char *encoding,
                         struct diagnostic *diagnostic) {
    bool converts = !is_among(span_of(encoding), "UTF-8 UTF8");
    if (converts && !open_converter(encoding, &decoder->converter, diagnostic))
        return false;
    decoder->converts = converts;
    decoder->encoding = encoding;
    return true;
}

/* Reads the first line, or further if that has control bytes, which plain text does not. */
bool decoder_peek(struct decoder *decoder, int fd, struct span *start,
                  struct diagnostic *diagnostic) {
    *decoder = (struct decoder){.fd = fd};
    size_t length = 0;
    for (bool plain = true; length < START_MAX; length++) {
        if (!read_to(decoder, length, diagnostic))
            return false;
        if (length == decoder->raw.length)
            break;
        unsigned char byte = (unsigned char)decoder->raw.bytes[length];
        plain &= byte >= '\t';
        if (plain && byte == '\n' && length >= START_MIN)
            break;
    }
    *start = span_cut(text_span(&decoder->raw), 0, length);
    return true;
}

bool decoder_begin(struct decoder *decoder, struct span start, const char *encoding,
                   struct diagnostic *diagnostic) {
    size_t mark_length;
    const char *marked = encoding_from_mark(start, &mark_length);
    if (marked) {
        decoder->has_mark = true;
        text_drop(&decoder->raw, mark_length);
        return use_encoding(decoder, marked, diagnostic);
    }
    decoder->forced = encoding != NULL;
    if (!encoding && encoding_is_binary(start))
        return fail(diagnostic, "this is a binary file; save the sheet as CSV or .xlsx");
    if (!encoding) {
        encoding = encoding_from_zeros(start);
        decoder->guessed = encoding != NULL;
    }
    return !encoding || use_encoding(decoder, encoding, diagnostic);
}

bool decoder_open(struct decoder *decoder, int fd, const char *encoding,
                  struct diagnostic *diagnostic) {
    struct span start;
    return decoder_peek(decoder, fd, &start, diagnostic) &&
           decoder_begin(decoder, start, encoding, diagnostic);
}

static void pass_on(struct decoder *decoder, struct text *text, size_t length) {
    text_add_span(text, span_cut(text_span(&decoder->raw), 0, length));
    text_drop(&decoder->raw, length);
}

/* Chooses the encoding, once `raw` holds the first non-ASCII byte. */
static bool decide(struct decoder *decoder, struct diagnostic *diagnostic) {
    size_t length = 0;
    for (size_t high = 0; high < SAMPLE_HIGH_BYTES && length < SAMPLE_MAX; length++) {
        if (!read_to(decoder, length, diagnostic))
            return false;
        if (length == decoder->raw.length)
            break;
        high += (unsigned char)decoder->raw.bytes[length] >= 0x80;
    }
    struct span sample = span_cut(text_span(&decoder->raw), 0, length);
    bool whole_file = decoder->drained && length == decoder->raw.length;
    size_t sound = 0;
    size_t broken = 0;
    for (struct span rest = sample; rest.length != 0;) {
        size_t valid = encoding_valid_utf8(rest);
        for (size_t i = 0; i < valid; i++)
            sound += (unsigned char)rest.bytes[i] >= 0x80;
        if (valid == rest.length || (!whole_file && rest.length - valid < CHARACTER_MAX))
            break;
        broken++;
        rest = span_from(rest, valid + 1);
    }
    const char *guess = broken ? encoding_guess(sample) : "UTF-8";
    /* A few stray bytes among sound UTF-8 were pasted in; they do not make the file a code page. */
    if (sound >= 2 * broken && span_starts(span_of(guess), "Windows-"))
        guess = "UTF-8";
    if (!use_encoding(decoder, guess, diagnostic))
        return false;
    decoder->guessed = decoder->converts;
    return true;
}

static bool pass_ascii(struct decoder *decoder, struct text *text, struct diagnostic *diagnostic) {
    size_t ascii = encoding_ascii(text_span(&decoder->raw));
    bool all_ascii = ascii == decoder->raw.length;
    /* The letter just before the first high byte is part of the evidence, so it is held back. */
    bool holds =
        ascii > 0 && is_letter(decoder->raw.bytes[ascii - 1]) && !(all_ascii && decoder->drained);
    pass_on(decoder, text, ascii - holds);
    return all_ascii || decide(decoder, diagnostic);
}

/* Adds one byte as Windows-1252, whose five unused bytes stand for themselves. */
static bool add_western(struct text *text, char byte, struct diagnostic *diagnostic) {
    char utf8[CHARACTER_MAX];
    size_t length = (size_t)utf8proc_encode_char((unsigned char)byte, (uint8_t *)utf8);
    if ((unsigned char)byte < 0xa0) {
        iconv_t converter;
        if (!open_converter("Windows-1252", &converter, diagnostic))
            return false;
        char *in = &byte;
        char *out = utf8;
        size_t in_left = 1;
        size_t out_left = sizeof utf8;
        if (iconv(converter, &in, &in_left, &out, &out_left) == 0)
            length = sizeof utf8 - out_left;
        iconv_close(converter);
    }
    text_add_span(text, (struct span){utf8, length});
    return true;
}

/* A converter may hold back a letter, in case an accent follows to combine with it. */
static void flush_converter(struct decoder *decoder, struct text *text) {
    size_t room = (size_t)4 * CHARACTER_MAX;
    if (!decoder->converts || !text_reserve(text, room))
        return;
    char *out = text->bytes + text->length;
    (void)iconv(decoder->converter, NULL, NULL, &out, &room);
    text->length = (size_t)(out - text->bytes);
}

/* Decodes the start of `raw`, up to a bad or unfinished character. Returns the bytes used. */
static size_t decode_valid(struct decoder *decoder, struct span raw, struct text *text) {
    if (!decoder->converts) {
        size_t valid = encoding_valid_utf8(raw);
        text_add_span(text, span_cut(raw, 0, valid));
        return valid;
    }
    size_t room = (raw.length + 1) * CHARACTER_MAX;
    if (!text_reserve(text, room))
        return raw.length;
    char *in = decoder->raw.bytes + (decoder->raw.length - raw.length);
    char *out = text->bytes + text->length;
    size_t in_left = raw.length;
    (void)iconv(decoder->converter, &in, &in_left, &out, &room);
    text->length = (size_t)(out - text->bytes);
    return raw.length - in_left;
}

static bool decode(struct decoder *decoder, struct text *text, struct diagnostic *diagnostic) {
    bool can_mend =
        !decoder->forced && (!decoder->converts || strcmp(decoder->encoding, "Windows-1252") == 0);
    struct span raw = text_span(&decoder->raw);
    size_t before = text->length;
    bool broken = false;
    bool stuck = false;
    while (raw.length != 0) {
        raw = span_from(raw, decode_valid(decoder, raw, text));
        broken = raw.length >= (decoder->drained ? 1 : CHARACTER_MAX);
        stuck = broken && can_mend && !add_western(text, raw.bytes[0], diagnostic);
        if (!broken || !can_mend || stuck)
            break;
        decoder->mended |= !decoder->converts;
        raw = span_from(raw, 1);
    }
    text_drop(&decoder->raw, decoder->raw.length - raw.length);
    if (decoder->drained && raw.length == 0)
        flush_converter(decoder, text);
    if (!broken || text->length > before || text->failed)
        return true;
    return !stuck &&
           fail(diagnostic, "this line is not valid %s; name the file's encoding with --encoding",
                decoder->encoding);
}

bool decoder_read(struct decoder *decoder, struct text *text, struct diagnostic *diagnostic) {
    for (size_t before = text->length;;) {
        if (!decoder->encoding && !pass_ascii(decoder, text, diagnostic))
            return false;
        if (decoder->encoding && !decode(decoder, text, diagnostic))
            return false;
        if (text->failed)
            return fail_for_memory(diagnostic);
        if (text->length > before || (decoder->drained && decoder->raw.length == 0))
            return true;
        if (!decoder->drained && !decoder_read_raw(decoder, diagnostic))
            return false;
    }
}

void decoder_close(struct decoder *decoder) {
    if (decoder->converts)
        iconv_close(decoder->converter);
    decoder->converts = false;
    text_free(&decoder->raw);
}

bool decoder_read_all(int fd, size_t most, struct text *text, struct diagnostic *diagnostic) {
    struct decoder decoder;
    bool read = decoder_open(&decoder, fd, NULL, diagnostic);
    for (size_t before = SIZE_MAX; read && text->length != before && text->length <= most;) {
        before = text->length;
        read = decoder_read(&decoder, text, diagnostic);
    }
    decoder_close(&decoder);
    return read;
}
