autocmd BufNewFile,BufRead *.dj setfiletype dj
autocmd BufNewFile,BufRead *.dism setfiletype dism
