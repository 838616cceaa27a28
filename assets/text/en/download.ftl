download-bad-redirect = { $host } redirects to something that is not a web address.
download-busy = { $host } is busy ({ $status }). Try again later.
download-come-back = { $host } asks to be left alone for { $minutes } minutes. Try again after that.
download-cut-short = { $host } stopped before the end of the file. Try again.
download-card-back = The card back
download-came-from = Updates come from
download-check = Check for updates
download-not-found = { $host } has no such file ({ $status }).
download-not-a-link = “{ $text }” is not a web address.
download-private = { $host } is on this computer or a private network, where links in files are not followed. If you trust it, allow it (--allow-host { $host }).
download-page-not-picture = The host sent a web page, not a picture. It probably no longer has the picture.
download-page-not-file = The host sent a web page in place of this file. It probably no longer has the file.
download-redirects = The link is redirected more than { $limit } times, probably in a circle.
download-refused = { $host } refuses the connection.
download-status = { $host } answers “{ $status }”.
download-stopped = Stopped fetching pictures. Those that came are kept.
download-some-failed = Pictures fetched: { $n }. Failed: { $failed }; see Game, under Updates.
download-too-slow = { $host } took too long to answer. Try again later.
download-try-again = Try again
download-unreachable = { $host } cannot be reached ({ $cause }). Check the address and your connection.
download-update-how = You see what would change before anything does. Your edits, decks and collection are kept.
download-fetched = Pictures fetched: { $n }. Failed: { $failed }. Printings that still lack one: { $lacking }.
download-fetch = Fetch pictures
download-fetching = Fetching pictures: { $n } of { $total }
download-failed = Pictures that could not be fetched: { $n }
download-allow = Allow it
download-allow-host = Allow { $host }
download-waiting = { $n } { $n ->
        [one] picture is
       *[other] pictures are
    } still on the web, at { $hosts }.
