// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IRouter {
    function addLiquidityETH(address token, uint256 desired, uint256 minToken, uint256 minEth, address to, uint256 deadline)
        external payable returns (uint256, uint256, uint256);
}

/// @notice Token sold on a constant-product curve, then listed on an exchange. The curve trades until listing.
contract CurveLaunch {
    string public constant name = "Harbor";
    string public constant symbol = "HRB";
    uint8 public constant decimals = 18;
    uint256 public constant totalSupply = 1_000_000_000e18;
    uint256 public constant VIRTUAL_ETH = 5 ether;
    uint256 public constant TARGET = 20 ether;
    address private constant DEAD = address(0xdead);

    IRouter public immutable router;
    uint256 public ethReserve = VIRTUAL_ETH;
    uint256 public tokenReserve = totalSupply;
    bool public listed;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 value);
    event Approval(address indexed owner, address indexed spender, uint256 value);

    constructor(IRouter router_) {
        router = router_;
        balanceOf[address(this)] = totalSupply;
        emit Transfer(address(0), address(this), totalSupply);
    }

    receive() external payable {
        require(msg.sender == address(router), "not router");
    }

    function buy(uint256 minOut) external payable {
        require(!listed, "curve closed");
        uint256 out = tokenReserve * msg.value / (ethReserve + msg.value);
        require(out > 0 && out >= minOut, "slippage");
        ethReserve += msg.value;
        tokenReserve -= out;
        _move(address(this), msg.sender, out);
    }

    function sell(uint256 amount, uint256 minOut) external {
        require(!listed, "curve closed");
        uint256 out = ethReserve * amount / (tokenReserve + amount);
        require(out > 0 && out >= minOut, "slippage");
        ethReserve -= out;
        tokenReserve += amount;
        _move(msg.sender, address(this), amount);
        (bool ok,) = msg.sender.call{value: out}("");
        require(ok, "send failed");
    }

    function graduate() external {
        uint256 raised = ethReserve - VIRTUAL_ETH;
        require(!listed && raised >= TARGET, "not ready");
        listed = true;
        uint256 tokens = tokenReserve * raised / ethReserve;
        allowance[address(this)][address(router)] = tokens;
        router.addLiquidityETH{value: raised}(address(this), tokens, 0, 0, DEAD, block.timestamp);
        _move(address(this), DEAD, balanceOf[address(this)]);
    }

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        emit Approval(msg.sender, spender, amount);
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        _move(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        _move(from, to, amount);
        return true;
    }

    function _move(address from, address to, uint256 amount) private {
        require(to != address(0), "zero recipient");
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
    }
}
