"""The Debian package, which FIELDWORK_PACKAGE names."""

import os
import re

from installed import LIBRARY, PROGRAM, InEmptyFolder


class Package(InEmptyFolder):
    def test_it_depends_on_each_library_that_is_linked_or_opened_on_demand(self):
        field = self.output_of("dpkg-deb", "--field", os.environ["FIELDWORK_PACKAGE"], "Depends")
        depends = {each.split()[0] for each in re.split("[,|]", field)}
        binaries = PROGRAM, LIBRARY, LIBRARY.parent / "fieldwork" / "fieldwork_vdb.so"
        names = {name.decode() for binary in binaries
                 for name in re.findall(rb"\blib[-+.\w]+\.so(?:\.\d+)+\b", binary.read_bytes())
                 if not name.startswith(b"libfieldwork")}
        self.assertLessEqual({"libassimp.so.5", "libEGL.so.1", "libpng16.so.16"}, names)
        owners = self.output_of("dpkg-query", "--search", *(f"/*lib/*-linux-*/{name}"
                                                            for name in names))
        for name in names:
            found = set(re.findall(rf"^([^:\s]+).*/{re.escape(name)}$", owners, re.MULTILINE))
            self.assertTrue(found & depends, f"{name} is from {found}")
