<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mazewright">
    <comment>Mazewright level</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.mazewright.editor"/>
    <glob pattern="*.maze"/>
  </mime-type>
</mime-info>
