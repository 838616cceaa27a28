store-absent = There is no database here. Check the path.
store-backup-failed = The automatic backup failed: { $why }
store-busy = Another program has kept the database busy for a minute. Try again when it has finished.
store-damaged = The database is damaged ({ $cause }), and has been left as it is.
store-disk-full = The disk is full, so nothing was changed. Free some space and try again.
store-done-but = { $done }. { $warning }
store-emptied = The database is empty, but its pictures or backups are still there. Nothing has been changed. Restore a backup. To start afresh, move away the folders whose names end in .pictures and .backups.
store-failed = The database could not be used ({ $cause }). Nothing was changed. Check the disk's free space and permissions.
store-foreign = This is not a Shoebox database, or its start is damaged. It has been left as it is.
store-is-live = That is the database that is in use. Choose a backup or another file.
store-missing = The database is missing, but its pictures or backups are still there. Nothing has been changed. Put the file back, or restore a backup. To start afresh, move away the folders whose names end in .pictures and .backups.
store-newest-good = The newest good backup is from { $when }: { $path }
store-no-backup = There is no good backup.
store-no-home = There is no data folder for this user. Give a database with --db or SHOEBOX_DB.
store-nothing-to-redo = There is nothing to redo.
store-nothing-to-undo = There is nothing to undo.
store-pictures-lost = { $n } { $n ->
        [one] picture is
       *[other] pictures are
    } missing or damaged in { $folder }. If you moved the database, move that folder with it. Otherwise import the game again, attach the scans again, or restore a backup.
store-read-only = The database is read-only, and has been left as it is. Make it and its folder writable, or copy it elsewhere.
store-redone = Redone: { $what }
store-restored = Restored from { $backup }. What the database held before is kept in { $kept }
store-restored-anew = Restored from { $backup }
store-sound = The database is sound.
store-started-afresh = This is a new library. The pictures and backups of the lost one are in the folders whose names start with { $kept }
store-tidied = Freed { $megabytes } MB.
store-undone = Undone: { $what }
store-unreadable-kept = Some unsaved typing or window settings could not be read. They are kept in { $file }
store-on-another-computer = The database is open on the computer “{ $computer }”, or was not closed there, and two computers at once would damage it. Close Shoebox there first. If it is not running there, delete { $record }.
store-synced = The database lies in { $folder }, which a sync service copies file by file, and that can damage it. Nothing has been changed. Move it elsewhere, with every file and folder whose name begins with its name, and give the new place with --db or SHOEBOX_DB. A copy made with “Save a copy” is safe to keep here.
