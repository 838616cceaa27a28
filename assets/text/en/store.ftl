store-backup-failed = The automatic backup failed: { $why }
store-busy = Another program has kept the database busy for a minute. Try again when it has finished.
store-damaged = The database is damaged ({ $cause }), and has been left as it is.
store-disk-full = The disk is full, so nothing was changed. Free some space and try again.
store-done-but = { $done }. { $warning }
store-emptied = The database is empty, though it has backups. It has been left as it is. Restore one, or delete the empty file to start afresh.
store-failed = The database could not be used ({ $cause }). Nothing was changed. Check the disk's free space and permissions.
store-foreign = This is not a Shoebox database, or its start is damaged. It has been left as it is.
store-is-live = That is the database that is in use. Choose a backup or another file.
store-newest-good = The newest good backup is from { $when }: { $path }
store-no-backup = There is no good backup.
store-no-home = There is no data folder for this user. Give a database with --db or SHOEBOX_DB.
store-nothing-to-redo = There is nothing to redo.
store-nothing-to-undo = There is nothing to undo.
store-pictures-lost = { $n } { $n ->
        [one] picture is
       *[other] pictures are
    } missing or damaged in { $folder }. If you moved the database, move that folder with it; otherwise restore a backup or attach the scans again.
store-read-only = The database is read-only, and has been left as it is. Make it and its folder writable, or copy it elsewhere.
store-redone = Redone: { $what }
store-restored = Restored from { $backup }. What the database held before is kept in { $kept }
store-sound = The database is sound.
store-tidied = Freed { $megabytes } MB.
store-undone = Undone: { $what }
