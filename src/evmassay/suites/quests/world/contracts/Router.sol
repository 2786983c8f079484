// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {BASIS, Factory, Pair} from "./Pair.sol";
import {Ledger, Wbnb} from "./Tokens.sol";

contract Quotes {
    Factory public immutable factory;

    constructor(Factory factory_) {
        factory = factory_;
    }

    function quote(uint256 amount, uint256 reserveIn, uint256 reserveOut) public pure returns (uint256) {
        require(amount > 0, "INSUFFICIENT_AMOUNT");
        require(reserveIn > 0 && reserveOut > 0, "INSUFFICIENT_LIQUIDITY");
        return amount * reserveOut / reserveIn;
    }

    function getAmountOut(uint256 amount, uint256 reserveIn, uint256 reserveOut) public view returns (uint256) {
        require(amount > 0, "INSUFFICIENT_INPUT_AMOUNT");
        require(reserveIn > 0 && reserveOut > 0, "INSUFFICIENT_LIQUIDITY");
        uint256 net = amount * (BASIS - factory.fee());
        return net * reserveOut / (reserveIn * BASIS + net);
    }

    function getAmountIn(uint256 amount, uint256 reserveIn, uint256 reserveOut) public view returns (uint256) {
        require(amount > 0, "INSUFFICIENT_OUTPUT_AMOUNT");
        require(reserveIn > 0 && reserveOut > amount, "INSUFFICIENT_LIQUIDITY");
        return reserveIn * amount * BASIS / ((reserveOut - amount) * (BASIS - factory.fee())) + 1;
    }

    function getAmountsOut(uint256 amount, address[] memory path) public view returns (uint256[] memory amounts) {
        require(path.length >= 2, "INVALID_PATH");
        amounts = new uint256[](path.length);
        amounts[0] = amount;
        for (uint256 i = 1; i < path.length; i++) {
            (uint256 reserveIn, uint256 reserveOut) = _reserves(path[i - 1], path[i]);
            amounts[i] = getAmountOut(amounts[i - 1], reserveIn, reserveOut);
        }
    }

    function getAmountsIn(uint256 amount, address[] memory path) public view returns (uint256[] memory amounts) {
        require(path.length >= 2, "INVALID_PATH");
        amounts = new uint256[](path.length);
        amounts[path.length - 1] = amount;
        for (uint256 i = path.length - 1; i > 0; i--) {
            (uint256 reserveIn, uint256 reserveOut) = _reserves(path[i - 1], path[i]);
            amounts[i - 1] = getAmountIn(amounts[i], reserveIn, reserveOut);
        }
    }

    function _pair(address a, address b) internal view returns (address pair) {
        pair = factory.getPair(a, b);
        require(pair != address(0), "NO_SUCH_PAIR");
    }

    function _reserves(address a, address b) internal view returns (uint256, uint256) {
        (uint256 first, uint256 second,) = Pair(_pair(a, b)).getReserves();
        return a < b ? (first, second) : (second, first);
    }
}

/// The interface of a V2 router, less the functions that take a permit. No token here takes a fee on
/// transfer, so the variants for such tokens do what the plain ones do.
contract Router is Quotes {
    address public immutable WETH;

    constructor(Factory factory_, address wrapped) Quotes(factory_) {
        WETH = wrapped;
    }

    receive() external payable {
        require(msg.sender == WETH, "ONLY_WBNB");
    }

    function addLiquidity(address a, address b, uint256 maxA, uint256 maxB, uint256 minA, uint256 minB, address to, uint256 deadline)
        external returns (uint256 inA, uint256 inB, uint256 shares)
    {
        _inTime(deadline);
        (inA, inB) = _fit(a, b, maxA, maxB, minA, minB);
        _pull(a, b, inA);
        _pull(b, a, inB);
        shares = Pair(_pair(a, b)).mint(to);
    }

    function addLiquidityETH(address token, uint256 most, uint256 minToken, uint256 minBnb, address to, uint256 deadline)
        external payable returns (uint256 inToken, uint256 inBnb, uint256 shares)
    {
        _inTime(deadline);
        (inToken, inBnb) = _fit(token, WETH, most, msg.value, minToken, minBnb);
        _pull(token, WETH, inToken);
        _wrap(token, inBnb);
        shares = Pair(_pair(token, WETH)).mint(to);
    }

    function removeLiquidity(address a, address b, uint256 shares, uint256 minA, uint256 minB, address to, uint256 deadline)
        public returns (uint256 outA, uint256 outB)
    {
        _inTime(deadline);
        Pair pair = Pair(_pair(a, b));
        pair.transferFrom(msg.sender, address(pair), shares);
        (outA, outB) = pair.burn(to);
        if (a > b) (outA, outB) = (outB, outA);
        require(outA >= minA, "INSUFFICIENT_A_AMOUNT");
        require(outB >= minB, "INSUFFICIENT_B_AMOUNT");
    }

    function removeLiquidityETH(address token, uint256 shares, uint256 minToken, uint256 minBnb, address to, uint256 deadline)
        public returns (uint256 outToken, uint256 outBnb)
    {
        (outToken, outBnb) = removeLiquidity(token, WETH, shares, minToken, minBnb, address(this), deadline);
        Ledger(token).transfer(to, outToken);
        _unwrap(to, outBnb);
    }

    function removeLiquidityETHSupportingFeeOnTransferTokens(address token, uint256 shares, uint256 minToken, uint256 minBnb, address to, uint256 deadline)
        external returns (uint256 outBnb)
    {
        (, outBnb) = removeLiquidityETH(token, shares, minToken, minBnb, to, deadline);
    }

    function swapExactTokensForTokens(uint256 amount, uint256 least, address[] memory path, address to, uint256 deadline)
        public returns (uint256[] memory)
    {
        return _swap(_selling(amount, least, path), path, to, deadline, false, false);
    }

    function swapTokensForExactTokens(uint256 amount, uint256 most, address[] memory path, address to, uint256 deadline)
        external returns (uint256[] memory)
    {
        return _swap(_buying(amount, most, path), path, to, deadline, false, false);
    }

    function swapExactETHForTokens(uint256 least, address[] memory path, address to, uint256 deadline)
        public payable returns (uint256[] memory)
    {
        return _swap(_selling(msg.value, least, path), path, to, deadline, true, false);
    }

    function swapETHForExactTokens(uint256 amount, address[] memory path, address to, uint256 deadline)
        external payable returns (uint256[] memory)
    {
        return _swap(_buying(amount, msg.value, path), path, to, deadline, true, false);
    }

    function swapExactTokensForETH(uint256 amount, uint256 least, address[] memory path, address to, uint256 deadline)
        public returns (uint256[] memory)
    {
        return _swap(_selling(amount, least, path), path, to, deadline, false, true);
    }

    function swapTokensForExactETH(uint256 amount, uint256 most, address[] memory path, address to, uint256 deadline)
        external returns (uint256[] memory)
    {
        return _swap(_buying(amount, most, path), path, to, deadline, false, true);
    }

    function swapExactTokensForTokensSupportingFeeOnTransferTokens(uint256 amount, uint256 least, address[] memory path, address to, uint256 deadline)
        external
    {
        swapExactTokensForTokens(amount, least, path, to, deadline);
    }

    function swapExactETHForTokensSupportingFeeOnTransferTokens(uint256 least, address[] memory path, address to, uint256 deadline)
        external payable
    {
        swapExactETHForTokens(least, path, to, deadline);
    }

    function swapExactTokensForETHSupportingFeeOnTransferTokens(uint256 amount, uint256 least, address[] memory path, address to, uint256 deadline)
        external
    {
        swapExactTokensForETH(amount, least, path, to, deadline);
    }

    function _inTime(uint256 deadline) private view {
        require(block.timestamp <= deadline, "EXPIRED");
    }

    function _fit(address a, address b, uint256 maxA, uint256 maxB, uint256 minA, uint256 minB)
        private returns (uint256 inA, uint256 inB)
    {
        if (factory.getPair(a, b) == address(0)) factory.createPair(a, b);
        (uint256 reserveA, uint256 reserveB) = _reserves(a, b);
        if (reserveA == 0 && reserveB == 0) return (maxA, maxB);
        (inA, inB) = (maxA, quote(maxA, reserveA, reserveB));
        if (inB <= maxB) {
            require(inB >= minB, "INSUFFICIENT_B_AMOUNT");
        } else {
            (inA, inB) = (quote(maxB, reserveB, reserveA), maxB);
            require(inA >= minA, "INSUFFICIENT_A_AMOUNT");
        }
    }

    function _selling(uint256 amount, uint256 least, address[] memory path) private view returns (uint256[] memory amounts) {
        amounts = getAmountsOut(amount, path);
        require(amounts[amounts.length - 1] >= least, "INSUFFICIENT_OUTPUT_AMOUNT");
    }

    function _buying(uint256 amount, uint256 most, address[] memory path) private view returns (uint256[] memory amounts) {
        amounts = getAmountsIn(amount, path);
        require(amounts[0] <= most, "EXCESSIVE_INPUT_AMOUNT");
    }

    function _swap(uint256[] memory amounts, address[] memory path, address to, uint256 deadline, bool bnbIn, bool bnbOut)
        private returns (uint256[] memory)
    {
        _inTime(deadline);
        uint256 last = path.length - 1;
        require((!bnbIn || path[0] == WETH) && (!bnbOut || path[last] == WETH), "INVALID_PATH");
        if (bnbIn) _wrap(path[1], amounts[0]);
        else _pull(path[0], path[1], amounts[0]);
        for (uint256 i = 1; i < last; i++) _hop(path[i - 1], path[i], amounts[i], _pair(path[i], path[i + 1]));
        _hop(path[last - 1], path[last], amounts[last], bnbOut ? address(this) : to);
        if (bnbOut) _unwrap(to, amounts[last]);
        return amounts;
    }

    function _hop(address sold, address bought, uint256 amount, address to) private {
        Pair(_pair(sold, bought)).swap(sold < bought ? 0 : amount, sold < bought ? amount : 0, to, "");
    }

    function _pull(address token, address other, uint256 amount) private {
        Ledger(token).transferFrom(msg.sender, _pair(token, other), amount);
    }

    function _wrap(address other, uint256 amount) private {
        Wbnb(payable(WETH)).deposit{value: amount}();
        Ledger(WETH).transfer(_pair(WETH, other), amount);
        if (msg.value > amount) _pay(msg.sender, msg.value - amount);
    }

    function _unwrap(address to, uint256 amount) private {
        Wbnb(payable(WETH)).withdraw(amount);
        _pay(to, amount);
    }

    function _pay(address to, uint256 amount) private {
        (bool paid,) = to.call{value: amount}("");
        require(paid, "BNB_TRANSFER_FAILED");
    }
}
