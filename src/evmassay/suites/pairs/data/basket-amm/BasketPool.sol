// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        require(address(token).code.length > 0, "not a token");
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 || abi.decode(ret, (bool))), "token call failed");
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

/// Equal-weight constant-product pool over up to six tokens.
contract BasketPool is ReentrancyGuard {
    using SafeERC20 for IERC20;

    uint256 public constant FEE_BPS = 30;
    address public immutable creator;
    IERC20[] public tokens;
    mapping(IERC20 => uint256) public reserve;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;

    constructor() {
        creator = msg.sender;
    }

    function seed(IERC20[] calldata list, uint256[] calldata amounts) external nonReentrant {
        require(msg.sender == creator && totalSupply == 0, "cannot seed");
        require(list.length >= 2 && list.length <= 6, "bad size");
        for (uint256 i; i < list.length; ++i) {
            require(reserve[list[i]] == 0 && amounts[i] > 0, "bad token");
            tokens.push(list[i]);
            reserve[list[i]] = amounts[i];
            list[i].safeTransferFrom(msg.sender, address(this), amounts[i]);
        }
        totalSupply = 100e18;
        balanceOf[msg.sender] = 100e18 - 1e6;
    }

    function join(uint256 shares, uint256[] calldata maxIn) external nonReentrant {
        require(totalSupply > 0, "not seeded");
        for (uint256 i; i < tokens.length; ++i) {
            uint256 amount = (reserve[tokens[i]] * shares + totalSupply - 1) / totalSupply;
            require(amount <= maxIn[i], "slippage");
            reserve[tokens[i]] += amount;
            tokens[i].safeTransferFrom(msg.sender, address(this), amount);
        }
        totalSupply += shares;
        balanceOf[msg.sender] += shares;
    }

    function exit(uint256 shares, uint256[] calldata minOut) external nonReentrant {
        uint256 supply = totalSupply;
        balanceOf[msg.sender] -= shares;
        totalSupply = supply - shares;
        for (uint256 i; i < tokens.length; ++i) {
            uint256 amount = reserve[tokens[i]] * shares / supply;
            require(amount >= minOut[i], "slippage");
            reserve[tokens[i]] -= amount;
            tokens[i].safeTransfer(msg.sender, amount);
        }
    }

    function swap(IERC20 tokenIn, IERC20 tokenOut, uint256 amountIn, uint256 minOut, uint256 deadline)
        external
        nonReentrant
        returns (uint256 amountOut)
    {
        require(block.timestamp <= deadline, "expired");
        uint256 rIn = reserve[tokenIn];
        uint256 rOut = reserve[tokenOut];
        require(rIn > 0 && rOut > 0, "bad pair");
        uint256 net = amountIn * (10_000 - FEE_BPS) / 10_000;
        amountOut = rOut * net / (rIn + net);
        require(amountOut >= minOut, "slippage");
        reserve[tokenIn] = rIn + amountIn;
        reserve[tokenOut] = rOut - amountOut;
        tokenIn.safeTransferFrom(msg.sender, address(this), amountIn);
        tokenOut.safeTransfer(msg.sender, amountOut);
    }
}
