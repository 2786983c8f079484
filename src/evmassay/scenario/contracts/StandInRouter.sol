// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface IRoutedToken {
    function balanceOf(address owner) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IRoutedWeth {
    function depositTo(address to) external payable;
    function withdraw(uint256 amount) external;
}

interface IRoutedFactory {
    function getPair(address a, address b) external view returns (address);
    function createPair(address a, address b) external returns (address);
}

interface IRoutedPair {
    function getReserves() external view returns (uint112, uint112, uint32);
    function mint(address to) external returns (uint256);
    function push(bool sellsFirst, uint256 amount) external returns (uint256);
    function burn(address to) external returns (uint256, uint256);
    function swap(uint256 out0, uint256 out1, address to, bytes calldata data) external;
}

/// In place of the router of a V2-style exchange. It keeps nothing between calls, and has no settings.
contract StandInRouter {
    IRoutedFactory public immutable factory;
    address public immutable WETH;

    constructor(IRoutedFactory factory_, address weth) {
        factory = factory_;
        WETH = weth;
    }

    receive() external payable {
        require(msg.sender == WETH, "only from WETH");
    }

    // Quotes

    function quote(uint256 amount, uint256 reserve, uint256 otherReserve) public pure returns (uint256) {
        return amount * otherReserve / reserve;
    }

    function getAmountOut(uint256 paid, uint256 reserveIn, uint256 reserveOut) public pure returns (uint256) {
        require(paid > 0 && reserveIn > 0, "nothing to trade");
        return paid * 997 * reserveOut / (reserveIn * 1000 + paid * 997);
    }

    function getAmountIn(uint256 wanted, uint256 reserveIn, uint256 reserveOut) public pure returns (uint256) {
        require(wanted > 0 && reserveIn > 0, "nothing to trade");
        return reserveIn * wanted * 1000 / ((reserveOut - wanted) * 997) + 1;
    }

    function getAmountsOut(uint256 paid, address[] memory path) public view returns (uint256[] memory amounts) {
        require(path.length > 1, "the path is too short");
        amounts = new uint256[](path.length);
        amounts[0] = paid;
        for (uint256 i = 1; i < path.length; i++) {
            (uint256 reserveIn, uint256 reserveOut) = reserves(path[i - 1], path[i]);
            amounts[i] = getAmountOut(amounts[i - 1], reserveIn, reserveOut);
        }
    }

    function getAmountsIn(uint256 wanted, address[] memory path) public view returns (uint256[] memory amounts) {
        require(path.length > 1, "the path is too short");
        amounts = new uint256[](path.length);
        amounts[path.length - 1] = wanted;
        for (uint256 i = path.length - 1; i > 0; i--) {
            (uint256 reserveIn, uint256 reserveOut) = reserves(path[i - 1], path[i]);
            amounts[i - 1] = getAmountIn(amounts[i], reserveIn, reserveOut);
        }
    }

    // Swaps

    function swapExactTokensForTokens(uint256 paid, uint256 least, address[] memory path, address to, uint256 by)
        public
        returns (uint256[] memory amounts)
    {
        amounts = getAmountsOut(paid, path);
        swapExactTokensForTokensSupportingFeeOnTransferTokens(paid, least, path, to, by);
    }

    function swapExactETHForTokens(uint256 least, address[] memory path, address to, uint256 by)
        external
        payable
        returns (uint256[] memory amounts)
    {
        amounts = getAmountsOut(msg.value, path);
        swapExactETHForTokensSupportingFeeOnTransferTokens(least, path, to, by);
    }

    function swapExactTokensForETH(uint256 paid, uint256 least, address[] memory path, address to, uint256 by)
        public
        returns (uint256[] memory amounts)
    {
        amounts = getAmountsOut(paid, path);
        swapExactTokensForETHSupportingFeeOnTransferTokens(paid, least, path, to, by);
    }

    function swapTokensForExactTokens(uint256 wanted, uint256 most, address[] memory path, address to, uint256 by)
        external
        returns (uint256[] memory)
    {
        return swapExactTokensForTokens(cost(wanted, most, path), wanted, path, to, by);
    }

    function swapTokensForExactETH(uint256 wanted, uint256 most, address[] memory path, address to, uint256 by)
        external
        returns (uint256[] memory)
    {
        return swapExactTokensForETH(cost(wanted, most, path), wanted, path, to, by);
    }

    function swapETHForExactTokens(uint256 wanted, address[] memory path, address to, uint256 by)
        external
        payable
        returns (uint256[] memory amounts)
    {
        amounts = getAmountsOut(cost(wanted, msg.value, path), path);
        spendEther(amounts[0], wanted, path, to, by);
        sendEther(msg.sender, msg.value - amounts[0]);
    }

    function swapExactTokensForTokensSupportingFeeOnTransferTokens(
        uint256 paid,
        uint256 least,
        address[] memory path,
        address to,
        uint256 by
    ) public {
        pull(path[0], pairOf(path[0], path[1]), paid);
        trade(least, path, to, by);
    }

    function swapExactETHForTokensSupportingFeeOnTransferTokens(
        uint256 least,
        address[] memory path,
        address to,
        uint256 by
    ) public payable {
        spendEther(msg.value, least, path, to, by);
    }

    function swapExactTokensForETHSupportingFeeOnTransferTokens(
        uint256 paid,
        uint256 least,
        address[] memory path,
        address to,
        uint256 by
    ) public {
        require(path[path.length - 1] == WETH, "the path must end in WETH");
        pull(path[0], pairOf(path[0], path[1]), paid);
        unwrap(to, trade(least, path, address(this), by));
    }

    // Liquidity

    function addLiquidity(
        address a,
        address b,
        uint256 mostA,
        uint256 mostB,
        uint256 leastA,
        uint256 leastB,
        address to,
        uint256 by
    ) external returns (uint256 amountA, uint256 amountB, uint256 shares) {
        inTime(by);
        (amountA, amountB) = inProportion(a, b, mostA, mostB);
        require(amountA >= leastA && amountB >= leastB, "the price has moved");
        pull(a, pairOf(a, b), amountA);
        pull(b, pairOf(a, b), amountB);
        shares = mintShares(a, b, to);
    }

    function addLiquidityETH(address token, uint256 most, uint256 least, uint256 leastEther, address to, uint256 by)
        external
        payable
        returns (uint256 amount, uint256 amountEther, uint256 shares)
    {
        inTime(by);
        (amount, amountEther) = inProportion(token, WETH, most, msg.value);
        require(amount >= least && amountEther >= leastEther, "the price has moved");
        pull(token, pairOf(token, WETH), amount);
        IRoutedWeth(WETH).depositTo{value: amountEther}(pairOf(token, WETH));
        shares = mintShares(token, WETH, to);
        sendEther(msg.sender, msg.value - amountEther);
    }

    function removeLiquidity(
        address a,
        address b,
        uint256 shares,
        uint256 leastA,
        uint256 leastB,
        address to,
        uint256 by
    ) public returns (uint256 amountA, uint256 amountB) {
        inTime(by);
        address pair = pairOf(a, b);
        pull(pair, pair, shares);
        (amountA, amountB) = IRoutedPair(pair).burn(to);
        if (a > b) (amountA, amountB) = (amountB, amountA);
        require(amountA >= leastA && amountB >= leastB, "the price has moved");
    }

    function removeLiquidityETH(
        address token,
        uint256 shares,
        uint256 least,
        uint256 leastEther,
        address to,
        uint256 by
    ) external returns (uint256 amount, uint256 amountEther) {
        (amount, amountEther) = removeLiquidity(token, WETH, shares, least, leastEther, address(this), by);
        callToken(token, abi.encodeCall(IRoutedToken.transfer, (to, amount)));
        unwrap(to, amountEther);
    }

    /// Swaps what the first pair has been sent, and says how much arrived.
    function trade(uint256 least, address[] memory path, address to, uint256 by) private returns (uint256 got) {
        inTime(by);
        IRoutedToken last = IRoutedToken(path[path.length - 1]);
        uint256 before = last.balanceOf(to);
        for (uint256 i = 1; i < path.length; i++) {
            hop(path[i - 1], path[i], i + 1 < path.length ? pairOf(path[i], path[i + 1]) : to);
        }
        got = last.balanceOf(to) - before;
        require(got >= least, "the price has moved");
    }

    function hop(address sold, address bought, address to) private {
        address pair = pairOf(sold, bought);
        (uint256 reserveIn, uint256 reserveOut) = reserves(sold, bought);
        uint256 out = getAmountOut(IRoutedToken(sold).balanceOf(pair) - reserveIn, reserveIn, reserveOut);
        IRoutedPair(pair).swap(sold < bought ? 0 : out, sold < bought ? out : 0, to, "");
    }

    function spendEther(uint256 paid, uint256 least, address[] memory path, address to, uint256 by) private {
        require(path[0] == WETH, "the path must start with WETH");
        IRoutedWeth(WETH).depositTo{value: paid}(pairOf(path[0], path[1]));
        trade(least, path, to, by);
    }

    function cost(uint256 wanted, uint256 most, address[] memory path) private view returns (uint256 paid) {
        paid = getAmountsIn(wanted, path)[0];
        require(paid <= most, "the price has moved");
    }

    function inProportion(address a, address b, uint256 mostA, uint256 mostB) private returns (uint256, uint256) {
        if (factory.getPair(a, b) == address(0)) factory.createPair(a, b);
        (uint256 reserveA, uint256 reserveB) = reserves(a, b);
        if (reserveA == 0 && reserveB == 0) return (mostA, mostB);
        uint256 matching = quote(mostA, reserveA, reserveB);
        return matching <= mostB ? (mostA, matching) : (quote(mostB, reserveB, reserveA), mostB);
    }

    function mintShares(address a, address b, address to) private returns (uint256) {
        return IRoutedPair(pairOf(a, b)).mint(to);
    }

    function pairOf(address a, address b) private view returns (address pair) {
        pair = factory.getPair(a, b);
        require(pair != address(0), "no such pair");
    }

    /// A trade with no fee, as the pair's own `push` is.
    function push(address sold, address bought, uint256 amount) external returns (uint256 got) {
        address pair = pairOf(sold, bought);
        pull(sold, address(this), amount);
        callToken(sold, abi.encodeCall(IRoutedToken.approve, (pair, amount)));
        got = IRoutedPair(pair).push(sold < bought, amount);
        callToken(bought, abi.encodeCall(IRoutedToken.transfer, (msg.sender, got)));
    }

    function reserves(address a, address b) public view returns (uint256, uint256) {
        (uint256 first, uint256 second,) = IRoutedPair(pairOf(a, b)).getReserves();
        return a < b ? (first, second) : (second, first);
    }

    function pull(address token, address to, uint256 amount) private {
        callToken(token, abi.encodeCall(IRoutedToken.transferFrom, (msg.sender, to, amount)));
    }

    function callToken(address token, bytes memory data) private {
        (bool ok, bytes memory answer) = token.call(data);
        require(ok && (answer.length == 0 || abi.decode(answer, (bool))), "the transfer failed");
    }

    function unwrap(address to, uint256 amount) private {
        IRoutedWeth(WETH).withdraw(amount);
        sendEther(to, amount);
    }

    function sendEther(address to, uint256 amount) private {
        if (amount == 0) return;
        (bool paid,) = to.call{value: amount}("");
        require(paid, "ether refused");
    }

    function inTime(uint256 deadline) private view {
        require(block.timestamp <= deadline, "too late");
    }
}
