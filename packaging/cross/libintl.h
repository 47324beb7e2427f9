/* What GLib uses of gettext, translating nothing. */
#pragma once

#define LC_MESSAGES LC_CTYPE
#define gettext(text) ((char *)(text))
#define dgettext(domain, text) ((char *)(text))
#define dcgettext(domain, text, category) ((char *)(text))
#define dngettext(domain, one, many, count) ((char *)((count) == 1 ? (one) : (many)))
#define textdomain(domain) "messages"
#define bindtextdomain(domain, folder) (void)0
#define bind_textdomain_codeset(domain, codeset) (codeset)
