// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function approve(address spender, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

interface IPairFactory {
    function getPair(address a, address b) external view returns (address);
    function createPair(address a, address b) external returns (address);
}

interface IPair {
    function mint(address to) external returns (uint256);
}

/// @notice Token sold along a virtual constant-product curve, then listed on a V2 exchange.
contract CurveToken {
    using SafeERC20 for IERC20;

    enum Phase { Curve, Complete, Listed }

    string public name;
    string public symbol;
    uint8 public constant decimals = 18;
    uint256 public constant totalSupply = 1_000_000_000e18;

    IERC20 public immutable quote;
    IPairFactory public immutable factory;
    uint256 public immutable virtualQuote;
    uint256 public immutable target;

    Phase public phase;
    uint256 public raised;
    uint256 public inventory = totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);
    event Approval(address indexed owner, address indexed spender, uint256 amount);

    constructor(string memory name_, string memory symbol_, IERC20 quote_, IPairFactory factory_, uint256 target_) {
        require(target_ >= 1e6, "target too low");
        name = name_;
        symbol = symbol_;
        quote = quote_;
        factory = factory_;
        target = target_;
        virtualQuote = target_ / 3;
        balanceOf[address(this)] = totalSupply;
        emit Transfer(address(0), address(this), totalSupply);
    }

    function buy(uint256 amountIn, uint256 minOut) external returns (uint256 out) {
        require(phase == Phase.Curve, "curve closed");
        if (amountIn > target - raised) amountIn = target - raised;
        out = inventory * amountIn / (virtualQuote + raised + amountIn);
        require(out > 0 && out >= minOut, "slippage");
        raised += amountIn;
        inventory -= out;
        if (raised == target) phase = Phase.Complete;
        _move(address(this), msg.sender, out);
        quote.safeTransferFrom(msg.sender, address(this), amountIn);
    }

    function sell(uint256 amountIn, uint256 minOut) external returns (uint256 out) {
        require(phase == Phase.Curve, "curve closed");
        out = (virtualQuote + raised) * amountIn / (inventory + amountIn);
        require(out >= minOut, "slippage");
        raised -= out;
        inventory += amountIn;
        _move(msg.sender, address(this), amountIn);
        quote.safeTransfer(msg.sender, out);
    }

    function graduate() external returns (address pair) {
        require(phase == Phase.Complete, "not complete");
        pair = factory.createPair(address(this), address(quote));
        uint256 seed = inventory * raised / (virtualQuote + raised);
        _move(address(this), pair, seed);
        _move(address(this), address(0xdead), inventory - seed);
        inventory = 0;
        phase = Phase.Listed;
        quote.safeTransfer(pair, raised);
        IPair(pair).mint(address(0xdead));
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        require(phase == Phase.Listed, "not listed");
        _move(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        require(phase == Phase.Listed, "not listed");
        allowance[from][msg.sender] -= amount;
        _move(from, to, amount);
        return true;
    }

    function _move(address from, address to, uint256 amount) private {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }
}
