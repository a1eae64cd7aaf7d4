/** Scripts that teach a shell to complete a command line, written from the tables of commands and
 *  options. */
#ifndef FW_APP_COMPLETION_H
#define FW_APP_COMPLETION_H

void print_bash_completion(void);
void print_zsh_completion(void);
void print_fish_completion(void);

#endif
