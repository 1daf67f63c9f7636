// A contest template: macros, <bits/stdc++.h>, and x as the column.
#include <bits/stdc++.h>
using namespace std;
#define rep(i,a,b) for(int i=(a);i<(b);i++)
#define CLR(a) memset(a,0,sizeof(a))
#define ABS(x) ((x)<0?-(x):(x))
#define N 10
typedef long long ll;
int H,W,T,sx,sy,ex,ey,ok;
int vis[N][N];
char g[N][N];
int dx[4]={1,-1,0,0},dy[4]={0,0,1,-1};
void dfs(int x,int y,int d){
    if(ok)return;
    if(x==ex&&y==ey){ok=(d==T);return;}
    int rest=T-d-ABS(x-ex)-ABS(y-ey);
    if(rest<0||rest%2==1)return;
    rep(k,0,4){
        int nx=x+dx[k],ny=y+dy[k];
        if(nx>=0&&nx<W&&ny>=0&&ny<H&&g[ny][nx]!='X'&&!vis[ny][nx]){
            vis[ny][nx]=1;
            dfs(nx,ny,d+1);
            vis[ny][nx]=0;
        }
    }
}
int main(){
#ifndef ONLINE_JUDGE
    freopen("in.txt","r",stdin);
#endif
    while(~scanf("%d %d %d",&H,&W,&T)&&(H||W||T)){
        CLR(vis);
        ok=0;
        int cnt=0;
        rep(y,0,H)scanf("%s",g[y]);
        rep(y,0,H)rep(x,0,W){
            if(g[y][x]=='S')sx=x,sy=y;
            if(g[y][x]=='D')ex=x,ey=y;
            if(g[y][x]=='.')cnt++;
        }
        vis[sy][sx]=1;
        if(cnt+1>=T)dfs(sx,sy,0);
        printf("%s\n",ok?"YES":"NO");
    }
}
