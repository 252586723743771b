"""The part of the comparison that needs only Python, from 3.9 on.

`reprolint.compare.one_file` joins these modules into the script that `fix` writes. So they import nothing but the
standard library and one another, and no two of them define the same name.
"""
