;; A robot that calls whichever imports its message tells it to, for the fuzzer and the tests.
;;
;; The message is a list of orders. Each is ten 32-bit numbers: which import, and then its arguments.
(module
  (import "grab" "read" (func $read (param i32)))
  (import "grab" "answer" (func $answer (param i32 i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $fd_write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_read" (func $fd_read (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_seek" (func $fd_seek (param i32 i64 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_tell" (func $fd_tell (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_close" (func $fd_close (param i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_fdstat_get" (func $fd_fdstat_get (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_filestat_get" (func $fd_filestat_get (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_prestat_get" (func $fd_prestat_get (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_prestat_dir_name" (func $fd_prestat_dir_name (param i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_readdir" (func $fd_readdir (param i32 i32 i32 i64 i32) (result i32)))
  (import "wasi_snapshot_preview1" "path_filestat_get" (func $path_filestat_get (param i32 i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "path_open" (func $path_open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "random_get" (func $random_get (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "clock_time_get" (func $clock_time_get (param i32 i64 i32) (result i32)))
  (import "wasi_snapshot_preview1" "clock_res_get" (func $clock_res_get (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "poll_oneoff" (func $poll_oneoff (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "args_sizes_get" (func $args_sizes_get (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "path_unlink_file" (func $path_unlink_file (param i32 i32 i32) (result i32)))

  (memory (export "memory") 1)
  ;; A path at address 0, and at 16 a list of one buffer.
  (data (i32.const 0) "data/books/a.txt\20\00\00\00\10\00\00\00")

  ;; The address of the next number.
  (global $at (mut i32) (i32.const 0))
  (func $i32 (result i32)
    (i32.load (global.get $at))
    (global.set $at (i32.add (global.get $at) (i32.const 4))))
  (func $i64 (result i64)
    (i64.extend_i32_s (call $i32)))

  (table funcref (elem
    $do_answer $do_fd_write $do_fd_read $do_fd_seek $do_fd_tell $do_fd_close
    $do_fd_fdstat_get $do_fd_filestat_get $do_fd_prestat_get $do_fd_prestat_dir_name $do_fd_readdir
    $do_path_filestat_get $do_path_open $do_random_get $do_clock_time_get
    $do_clock_res_get $do_poll_oneoff $do_args_sizes_get $do_path_unlink_file))
  (func $do_answer (call $answer (call $i32) (call $i32)))
  (func $do_fd_write (drop (call $fd_write (call $i32) (call $i32) (call $i32) (call $i32))))
  (func $do_fd_read (drop (call $fd_read (call $i32) (call $i32) (call $i32) (call $i32))))
  (func $do_fd_seek (drop (call $fd_seek (call $i32) (call $i64) (call $i32) (call $i32))))
  (func $do_fd_tell (drop (call $fd_tell (call $i32) (call $i32))))
  (func $do_fd_close (drop (call $fd_close (call $i32))))
  (func $do_fd_fdstat_get (drop (call $fd_fdstat_get (call $i32) (call $i32))))
  (func $do_fd_filestat_get (drop (call $fd_filestat_get (call $i32) (call $i32))))
  (func $do_fd_prestat_get (drop (call $fd_prestat_get (call $i32) (call $i32))))
  (func $do_fd_prestat_dir_name (drop (call $fd_prestat_dir_name (call $i32) (call $i32) (call $i32))))
  (func $do_fd_readdir (drop (call $fd_readdir (call $i32) (call $i32) (call $i32) (call $i64) (call $i32))))
  (func $do_path_filestat_get (drop (call $path_filestat_get (call $i32) (call $i32) (call $i32) (call $i32) (call $i32))))
  (func $do_path_open (drop (call $path_open (call $i32) (call $i32) (call $i32) (call $i32) (call $i32) (call $i64) (call $i64) (call $i32) (call $i32))))
  (func $do_random_get (drop (call $random_get (call $i32) (call $i32))))
  (func $do_clock_time_get (drop (call $clock_time_get (call $i32) (call $i64) (call $i32))))
  (func $do_clock_res_get (drop (call $clock_res_get (call $i32) (call $i32))))
  (func $do_poll_oneoff (drop (call $poll_oneoff (call $i32) (call $i32) (call $i32) (call $i32))))
  (func $do_args_sizes_get (drop (call $args_sizes_get (call $i32) (call $i32))))
  (func $do_path_unlink_file (drop (call $path_unlink_file (call $i32) (call $i32) (call $i32))))

  (func (export "grab_handle") (param $length i32)
    (local $order i32)
    (call $read (i32.const 1024))
    (loop $more
      (global.set $at (i32.add (local.get $order) (i32.const 1024)))
      (call_indirect (i32.rem_u (call $i32) (table.size)))
      (local.set $order (i32.add (local.get $order) (i32.const 40)))
      (br_if $more (i32.lt_u (local.get $order) (local.get $length))))))
