// Intended: listed dollar tokens, chosen by address, are minted, swapped and redeemed at par, with holders bearing peg risk.
// Intended: each single-token payout costs 0.05%, which goes to the treasury, and each token has a fixed deposit cap.
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

contract ParStableBasket {
    struct Asset { uint256 scale; uint256 cap; uint256 held; }

    address public immutable treasury;
    IERC20[] public list;
    mapping(IERC20 => Asset) public assets;
    uint256 public totalUnits;
    mapping(address => uint256) public units;

    constructor(IERC20[] memory tokens, uint8[] memory places, uint256[] memory caps, address treasury_) {
        require(tokens.length >= 3 && tokens.length <= 10, "count");
        for (uint256 i; i < tokens.length; ++i) {
            require(assets[tokens[i]].scale == 0 && places[i] <= 18, "token");
            assets[tokens[i]] = Asset(10 ** (18 - uint256(places[i])), caps[i], 0);
            list.push(tokens[i]);
        }
        treasury = treasury_;
    }

    function mint(IERC20 token, uint256 amount) public returns (uint256 minted) {
        Asset storage a = assets[token];
        require(a.scale != 0 && a.held + amount <= a.cap, "not accepted");
        token.safeTransferFrom(msg.sender, address(this), amount);
        a.held += amount;
        minted = amount * a.scale;
        units[msg.sender] += minted;
        totalUnits += minted;
    }

    function redeem(IERC20 token, uint256 amount) public returns (uint256 out) {
        Asset storage a = assets[token];
        require(a.scale != 0, "not listed");
        out = amount * 9995 / 10_000 / a.scale;
        require(out > 0, "too small");
        units[msg.sender] -= amount;
        units[treasury] += amount - out * a.scale;
        totalUnits -= out * a.scale;
        a.held -= out;
        token.safeTransfer(msg.sender, out);
    }

    function swap(IERC20 tokenIn, IERC20 tokenOut, uint256 amount) external returns (uint256) {
        require(tokenIn != tokenOut, "same token");
        return redeem(tokenOut, mint(tokenIn, amount));
    }

    function redeemProportional(uint256 amount) external {
        uint256 supply = totalUnits;
        units[msg.sender] -= amount;
        uint256 paid;
        for (uint256 i; i < list.length; ++i) {
            Asset storage a = assets[list[i]];
            uint256 out = a.held * amount / supply;
            a.held -= out;
            paid += out * a.scale;
            list[i].safeTransfer(msg.sender, out);
        }
        units[treasury] += amount - paid;
        totalUnits = supply - paid;
    }
}
