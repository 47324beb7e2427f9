/* Users' text in a web page. */
#pragma once

#include <glib.h>

/* Appends valid UTF-8 so that it is only text, between tags and in a quoted attribute alike. */
void rl_html_text(GString *out, const char *text);

/* Appends ` name="text"`. */
void rl_html_attribute(GString *out, const char *name, const char *text);

/* Appends `<tag>text</tag>`. */
void rl_html_element(GString *out, const char *tag, const char *text);
