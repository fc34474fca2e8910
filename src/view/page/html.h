/* Users' text on a web page. */
#ifndef GCSOLVE_VIEW_PAGE_HTML_H
#define GCSOLVE_VIEW_PAGE_HTML_H

#include "base/text.h"

/* Adds `span` so that it is plain text, in an element or in a quoted attribute. Past `most` bytes
 * it is cut, with an ellipsis. */
void html_add(struct text *text, struct span span, size_t most);

/* html_add, with limits that suit a name and a message. */
void html_name(struct text *text, struct span name);
void html_message(struct text *text, struct span message);

/* The same for a plan, in an element only. Its lines break between steps. */
void html_plan(struct text *text, struct span plan);

/* Adds "Showing the first SHOWN of ALL things." as a note, if any were left out. */
void html_left_out(struct text *text, int64_t shown, int64_t all, const char *things);

/* The page's style sheet. */
extern const char PAGE_STYLE[];

#endif
