// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library TokenOps {
    function push(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) invoke(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function pull(IERC20 token, address from, uint256 amount) internal {
        if (amount == 0) return;
        uint256 held = token.balanceOf(address(this));
        invoke(token, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(token.balanceOf(address(this)) - held == amount, "unsupported token");
    }

    function invoke(IERC20 token, bytes memory data) internal {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

/// @notice Equal-weight constant-product pool of two to eight tokens.
contract BasketPool is ReentrancyGuard {
    using TokenOps for IERC20;

    uint256 public constant FEE_BPS = 30;
    uint256 public constant INITIAL_SHARES = 100e18;
    uint256 public constant MINIMUM_SHARES = 1e12;

    address public immutable creator;
    IERC20[] public tokens;
    uint256[] public reserves;
    uint256 public totalShares;
    mapping(address => uint256) public sharesOf;

    event Joined(address indexed account, uint256 shares);
    event Exited(address indexed account, uint256 shares);
    event Swapped(address indexed account, uint256 i, uint256 j, uint256 amountIn, uint256 amountOut);

    constructor(IERC20[] memory tokens_) {
        require(tokens_.length >= 2 && tokens_.length <= 8, "bad size");
        for (uint256 i; i < tokens_.length; ++i) {
            require(i == 0 || address(tokens_[i]) > address(tokens_[i - 1]), "unsorted");
            tokens.push(tokens_[i]);
            reserves.push(0);
        }
        creator = msg.sender;
    }

    modifier active(uint256 deadline) {
        require(totalShares > 0, "not seeded");
        require(block.timestamp <= deadline, "expired");
        _;
    }

    function seed(uint256[] calldata amounts) external nonReentrant {
        require(msg.sender == creator && totalShares == 0, "cannot seed");
        require(amounts.length == tokens.length, "bad length");
        for (uint256 i; i < amounts.length; ++i) {
            require(amounts[i] >= 1e6, "seed too small");
            tokens[i].pull(msg.sender, amounts[i]);
            reserves[i] = amounts[i];
        }
        totalShares = INITIAL_SHARES;
        sharesOf[msg.sender] = INITIAL_SHARES - MINIMUM_SHARES;
        emit Joined(msg.sender, sharesOf[msg.sender]);
    }

    function join(uint256 shares, uint256[] calldata maxIn, uint256 deadline) external nonReentrant active(deadline) {
        require(maxIn.length == tokens.length, "bad length");
        uint256 supply = totalShares;
        for (uint256 i; i < maxIn.length; ++i) {
            uint256 amount = (reserves[i] * shares + supply - 1) / supply;
            require(amount <= maxIn[i], "slippage");
            tokens[i].pull(msg.sender, amount);
            reserves[i] += amount;
        }
        totalShares = supply + shares;
        sharesOf[msg.sender] += shares;
        emit Joined(msg.sender, shares);
    }

    function exit(uint256 shares, uint256[] calldata minOut, uint256 deadline) external nonReentrant active(deadline) {
        require(minOut.length == tokens.length, "bad length");
        uint256 supply = totalShares;
        sharesOf[msg.sender] -= shares;
        totalShares = supply - shares;
        for (uint256 i; i < minOut.length; ++i) {
            uint256 amount = (reserves[i] * shares) / supply;
            require(amount >= minOut[i], "slippage");
            reserves[i] -= amount;
            tokens[i].push(msg.sender, amount);
        }
        emit Exited(msg.sender, shares);
    }

    function swap(uint256 i, uint256 j, uint256 amountIn, uint256 minOut, uint256 deadline)
        external
        nonReentrant
        active(deadline)
        returns (uint256 amountOut)
    {
        require(i < tokens.length && j < tokens.length, "bad pair");
        (uint256 reserveIn, uint256 reserveOut) = (reserves[i], reserves[j]);
        amountOut = getAmountOut(amountIn, reserveIn, reserveOut);
        require(amountOut > 0 && amountOut >= minOut, "slippage");
        tokens[i].pull(msg.sender, amountIn);
        reserves[i] = reserveIn + amountIn;
        reserves[j] = reserveOut - amountOut;
        tokens[j].push(msg.sender, amountOut);
        emit Swapped(msg.sender, i, j, amountIn, amountOut);
    }

    function getAmountOut(uint256 amountIn, uint256 reserveIn, uint256 reserveOut) public pure returns (uint256) {
        uint256 net = amountIn * (10_000 - FEE_BPS);
        return (net * reserveOut) / (reserveIn * 10_000 + net);
    }
}
