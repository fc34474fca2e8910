/* The page's style sheet. */
#ifndef GCSOLVE_VIEW_PAGE_STYLE_H
#define GCSOLVE_VIEW_PAGE_STYLE_H

extern const char PAGE_STYLE[];

#endif
