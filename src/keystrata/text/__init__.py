"""Words, sentences, tags and candidate phrases, all with offsets into the caller's text."""
