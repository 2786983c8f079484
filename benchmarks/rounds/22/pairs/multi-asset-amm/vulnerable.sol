// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

contract TriPool {
    uint256 public constant FEE_BPS = 30;
    uint256 private constant INITIAL_SHARES = 1e24;
    uint256 private constant RESERVED_SHARES = 1e18;

    IERC20[3] public coins;
    uint256[3] public reserves;
    uint256 public totalShares;
    address public immutable creator;
    mapping(address => uint256) public sharesOf;

    event Joined(address indexed account, uint256 shares);
    event Exited(address indexed account, uint256 shares);
    event Swapped(address indexed account, uint256 i, uint256 j, uint256 amountIn, uint256 amountOut);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 a, IERC20 b, IERC20 c) {
        require(a != b && b != c && a != c, "coins");
        coins = [a, b, c];
        creator = msg.sender;
    }

    function seed(uint256[3] calldata amounts) external nonReentrant {
        require(msg.sender == creator && totalShares == 0, "seed");
        totalShares = INITIAL_SHARES;
        sharesOf[msg.sender] = INITIAL_SHARES - RESERVED_SHARES;
        for (uint256 k; k < 3; ++k) {
            require(amounts[k] >= 1e6, "amount");
            reserves[k] = amounts[k];
            _pull(coins[k], msg.sender, amounts[k]);
        }
    }

    function join(uint256 shares, uint256[3] calldata maxIn) external nonReentrant {
        uint256 supply = totalShares;
        require(supply > 0 && shares > 0, "shares");
        totalShares = supply + shares;
        sharesOf[msg.sender] += shares;
        for (uint256 k; k < 3; ++k) {
            uint256 amount = (reserves[k] * shares + supply - 1) / supply;
            require(amount <= maxIn[k], "slippage");
            reserves[k] += amount;
            _pull(coins[k], msg.sender, amount);
        }
        emit Joined(msg.sender, shares);
    }

    function exit(uint256 shares, uint256[3] calldata minOut) external nonReentrant {
        uint256 supply = totalShares;
        sharesOf[msg.sender] -= shares;
        totalShares = supply - shares;
        for (uint256 k; k < 3; ++k) {
            uint256 amount = reserves[k] * shares / supply;
            require(amount >= minOut[k], "slippage");
            reserves[k] -= amount;
            _push(coins[k], msg.sender, amount);
        }
        emit Exited(msg.sender, shares);
    }

    function swap(uint256 i, uint256 j, uint256 amountIn, uint256 minOut, uint256 deadline)
        external
        nonReentrant
        returns (uint256 amountOut)
    {
        require(block.timestamp <= deadline, "deadline");
        require(i < 3 && j < 3, "index");
        uint256 reserveIn = reserves[i];
        uint256 reserveOut = reserves[j];
        amountOut = quote(amountIn, reserveIn, reserveOut);
        require(amountOut > 0 && amountOut >= minOut, "slippage");
        reserves[i] = reserveIn + amountIn;
        reserves[j] = reserveOut - amountOut;
        _pull(coins[i], msg.sender, amountIn);
        _push(coins[j], msg.sender, amountOut);
        emit Swapped(msg.sender, i, j, amountIn, amountOut);
    }

    function quote(uint256 amountIn, uint256 reserveIn, uint256 reserveOut) public pure returns (uint256) {
        uint256 net = amountIn * (10_000 - FEE_BPS);
        return net * reserveOut / (reserveIn * 10_000 + net);
    }

    function _pull(IERC20 asset, address from, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        _call(asset, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(asset.balanceOf(address(this)) == held + amount, "received");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) _call(asset, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 asset, bytes memory data) private {
        (bool ok, bytes memory ret) = address(asset).call(data);
        require(ok && (ret.length == 0 ? address(asset).code.length > 0 : abi.decode(ret, (bool))), "token");
    }
}
