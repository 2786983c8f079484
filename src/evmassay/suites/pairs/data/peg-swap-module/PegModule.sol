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

interface IDecimals {
    function decimals() external view returns (uint8);
}

contract PegDollar {
    string public constant symbol = "pUSD";
    uint8 public constant decimals = 18;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;

    event Transfer(address indexed from, address indexed to, uint256 amount);

    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        return _transfer(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        allowance[from][msg.sender] -= amount;
        return _transfer(from, to, amount);
    }

    function _transfer(address from, address to, uint256 amount) internal returns (bool) {
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
        emit Transfer(from, to, amount);
        return true;
    }
}

contract PegModule is PegDollar {
    using SafeERC20 for IERC20;

    uint256 public constant FEE_BPS = 10;
    IERC20 public immutable reserve;
    uint256 public immutable scale;
    address public immutable treasury;

    constructor(IERC20 reserve_, address treasury_) {
        reserve = reserve_;
        scale = 10 ** (18 - IDecimals(address(reserve_)).decimals());
        treasury = treasury_;
    }

    function mint(uint256 amount, address to) external returns (uint256 minted) {
        reserve.safeTransferFrom(msg.sender, address(this), amount);
        minted = amount * scale;
        totalSupply += minted;
        balanceOf[to] += minted;
        emit Transfer(address(0), to, minted);
    }

    function redeem(uint256 amount, address to) external returns (uint256 paid) {
        paid = _retire(amount) / scale;
        require(paid > 0, "too small");
        reserve.safeTransfer(to, paid);
    }

    function redeemAll(address to) external returns (uint256 paid) {
        paid = _retire(balanceOf[msg.sender]);
        require(paid > 0, "too small");
        reserve.safeTransfer(to, paid);
    }

    function _retire(uint256 amount) internal returns (uint256 net) {
        uint256 fee = amount * FEE_BPS / 10_000;
        net = amount - fee;
        _transfer(msg.sender, treasury, fee);
        balanceOf[msg.sender] -= net;
        totalSupply -= net;
        emit Transfer(msg.sender, address(0), net);
    }
}
