<settings><mode>test</mode></settings>
