"""Tables in other tools' formats, in and out."""
