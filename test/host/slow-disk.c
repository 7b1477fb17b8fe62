// A slow disk that keeps only what is synced, for LD_PRELOAD. Each sync of a file leaves NAME@TIME@THREAD in the folder
// $SYNCED, with the bytes that the file had when the sync began.
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int fsync(int file) {
  char link[64], path[4096] = {0}, draft[8192], name[8192], bytes[65536];
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  sprintf(link, "/proc/self/fd/%d", file);
  if (readlink(link, path, sizeof path - 1) < 0) return -1;
  long thread = syscall(SYS_gettid);
  sprintf(draft, "%s/.%ld", getenv("SYNCED"), thread);
  sprintf(name, "%s%s@%012ld%09ld@%ld", getenv("SYNCED"), strrchr(path, '/'), now.tv_sec, now.tv_nsec, thread);

  int copy = open(draft, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  for (long at = 0, size; (size = pread(file, bytes, sizeof bytes, at)) > 0; at += size)
    if (write(copy, bytes, size) != size) return -1;
  close(copy);
  usleep(100 * 1000);
  return rename(draft, name);
}

int fdatasync(int file) { return fsync(file); }
