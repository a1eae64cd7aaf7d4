/** The man page, written from the tables of commands and options. */
#ifndef FW_APP_MAN_PAGE_H
#define FW_APP_MAN_PAGE_H

void print_man_page(void);

#endif
