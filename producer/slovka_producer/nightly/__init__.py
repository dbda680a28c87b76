"""Starting the nightly job by hand, and looking at the last one."""
