#include "app/view/worker.h"

#include "app/shortage.h"
#include "app/view/stage.h"
#include "app/view/thread.h"
#include "app/view/window.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PATIENCE_SECONDS 2.0

struct worker {
    thread runner;
    stage set; /**< The thread's own. The rest is under its lock. */
    wish wanted;
    bool wish_is_new, files_changed;
    task *waiting;
    int duties; /**< Tasks that are not replaceable, and have not finished. */
    bool ended;
    report news;
};

static void append(task **list, task *last) {
    while (*list) {
        list = &(*list)->next;
    }
    last->next = NULL;
    *list = last;
}

void worker_publish(worker *staff, picture *newest, catalogue *listed) {
    thread_lock(&staff->runner);
    if (newest) {
        free(staff->news.newest);
        staff->news.newest = newest;
    }
    if (listed) {
        catalogue_destroy(staff->news.listed);
        staff->news.listed = listed;
    }
    staff->news.state = staff->set.state;
    thread_unlock(&staff->runner);
    window_wake();
}

bool worker_is_overtaken(worker *staff, bool by_any_wish) {
    const wish *in_hand = &staff->set.wanted;
    const wish *newest = &staff->wanted;
    thread_lock(&staff->runner);
    bool overtaken = (staff->runner.stopping && staff->duties == 0) || staff->files_changed ||
                     newest->opening != in_hand->opening || newest->reading != in_hand->reading ||
                     (by_any_wish && newest->serial != in_hand->serial);
    thread_unlock(&staff->runner);
    return overtaken;
}

static void on_files_changed(void *user) {
    worker *staff = user;
    thread_lock(&staff->runner);
    staff->files_changed = true;
    thread_signal(&staff->runner);
    thread_unlock(&staff->runner);
}

static void run_tasks(worker *staff, task *tasks) {
    while (tasks) {
        task *each = tasks;
        tasks = each->next;
        if (each->kind->run(&staff->set, each->data, &each->failure)) {
            each->failure.status = FW_OK;
        } else if (each->failure.status == FW_OK) {
            fw_error_set(&each->failure, FW_ERROR_USAGE, "there is nothing to work on");
        }
        thread_lock(&staff->runner);
        staff->duties -= !each->kind->replaceable;
        append(&staff->news.finished, each);
        thread_signal(&staff->runner);
        thread_unlock(&staff->runner);
        window_wake();
    }
}

/** Sleeps until there is work, or until `due`. Returns false when the thread is to end. */
static bool take_work(worker *staff, double due, task **tasks, bool *files_changed) {
    thread *runner = &staff->runner;
    thread_lock(runner);
    while (!runner->stopping && !staff->wish_is_new && !staff->files_changed && !staff->waiting &&
           fw_seconds_now().wall < due) {
        thread_wait(runner, due);
    }
    if (staff->wish_is_new) {
        staff->set.wanted = staff->wanted;
    }
    *tasks = staff->waiting;
    *files_changed = staff->files_changed;
    staff->waiting = NULL;
    staff->wish_is_new = staff->files_changed = false;
    bool going = !runner->stopping;
    thread_unlock(runner);
    return going;
}

static void *serve(void *user) {
    worker *staff = user;
    stage *set = &staff->set;
    bool started = stage_start(set, on_files_changed);
    double due = INFINITY;
    for (bool going = true; going;) {
        task *tasks = NULL;
        bool files_changed = false;
        going = take_work(staff, due, &tasks, &files_changed);
        if (started && going) {
            stage_update(set, files_changed);
        }
        run_tasks(staff, tasks);
        due = started && going ? stage_paint(set) : INFINITY;
    }
    stage_clear(set);
    thread_lock(&staff->runner);
    staff->ended = true;
    thread_signal(&staff->runner);
    thread_unlock(&staff->runner);
    return NULL;
}

worker *worker_create(const job *work, const wish *first, fw_error *error) {
    worker *staff = calloc(1, sizeof *staff);
    if (!staff) {
        fail_for_memory(error);
        return NULL;
    }
    staff->set.staff = staff;
    staff->set.work = work;
    staff->wanted = *first;
    staff->wish_is_new = true;
    if (!thread_start(&staff->runner, "worker", serve, staff, error)) {
        free(staff);
        return NULL;
    }
    return staff;
}

void worker_wish(worker *staff, const wish *wanted) {
    thread_lock(&staff->runner);
    staff->wanted = *wanted;
    staff->wish_is_new = true;
    thread_signal(&staff->runner);
    thread_unlock(&staff->runner);
}

/** Drops the waiting tasks that are replaceable: those of one kind, or with NULL all. */
static void drop_tasks(worker *staff, const task_kind *kind) {
    for (task **link = &staff->waiting; *link;) {
        task *each = *link;
        if (each->kind->replaceable && (!kind || each->kind == kind)) {
            *link = each->next;
            free(each);
        } else {
            link = &each->next;
        }
    }
}

void worker_post(worker *staff, const task_kind *kind, const void *data, size_t size) {
    task *posted = calloc(1, sizeof *posted + size);
    if (!posted) {
        return;
    }
    posted->kind = kind;
    if (size > 0) {
        memcpy(posted->data, data, size);
    }
    thread_lock(&staff->runner);
    drop_tasks(staff, kind);
    staff->duties += !kind->replaceable;
    append(&staff->waiting, posted);
    thread_signal(&staff->runner);
    thread_unlock(&staff->runner);
}

report worker_report(worker *staff) {
    thread_lock(&staff->runner);
    report news = staff->news;
    staff->news = (report){.state = news.state};
    thread_unlock(&staff->runner);
    return news;
}

bool worker_stop(worker *staff) {
    thread *runner = &staff->runner;
    thread_lock(runner);
    drop_tasks(staff, NULL);
    runner->stopping = true;
    thread_signal(runner);
    while (staff->duties > 0) {
        thread_wait(runner, INFINITY);
    }
    double last = fw_seconds_now().wall + PATIENCE_SECONDS;
    while (!staff->ended && fw_seconds_now().wall < last) {
        thread_wait(runner, last);
    }
    bool ended = staff->ended;
    thread_unlock(runner);
    return ended;
}

void worker_destroy(worker *staff) {
    if (staff) {
        thread_join(&staff->runner);
        // Only tasks that followed on from the last ones are left.
        for (task *next = NULL; staff->waiting; staff->waiting = next) {
            next = staff->waiting->next;
            free(staff->waiting);
        }
        free(staff);
    }
}
